# cython: boundscheck=True, wraparound=True
"""The tag section of a game that is written as PGN, and the notation that it announces."""

from typing import cast

from crossboard.errors import CrossboardError
from crossboard.formats import exporting
from crossboard.formats.pgn import clocks, cross_style, dialects, export_form, notations
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.tag_reader import UnreadTags
from crossboard.movetext import fen
from crossboard.notation import Status
from crossboard.record.model import Record
from crossboard.referee.report import Report
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import start_feen, usual_setup
from crossboard.styles import registry

_ALWAYS_HELD = (
    *("times", "comments", "glyphs", "variations", "variation endings", "remarks"),
    *("meta.halfmove_clock", "meta.move_number", f"meta.{notations.KEY}"),
)
_GOALS = Status.STALETURN, Status.BARE_KING, Status.MARE_KING  # The moves show these.
_AS_LICHESS_HAS_THEM = {
    "capablanca960": "Caparandom",
    "threecheck": "Three-check",
    "kingofthehill": "King of the Hill",
    "racingkings": "Racing Kings",
}
_SIGNS_OF_A_STYLE = frozenset(("FEN", "Variant", "Game", "Format", "Red"))
_SIGNS_OF_A_START = frozenset(("halfmove_clock", "move_number", "count_limit"))


class Statement:
    """How tags have to change to give a game's start, styles and result. `held` has the parts of
    the record that they then hold, as `exporting.left_out` names them, and `lost` what else PGN
    has no place for."""

    def __init__(
        self, given: dict[str, str], record: Record, board: BaseBoard, report: Report
    ) -> None:
        """`board` stands at the setup. Raises if PGN cannot hold the game."""
        style, tags = board.styles[0], dict(given)
        if style.name in ("shogi", "minishogi") and fen.has_fen(board):  # KIF is for these.
            raise exporting.cannot_hold(board, "pgn")
        self.notation = notations.to_write(board, tags, record._facts.get(notations.KEY))
        is_ours, held = self.notation == "cross-style", {*_ALWAYS_HELD}
        if record._unread is not None or clocks.state_periods(tags, record, is_ours):
            held.add("sides.periods")
        if report.status in tag_fields.SAYABLE or (report.reason and report.status in _GOALS):
            held.add("result")
        _state_result(tags, record, report)
        self.roster: tuple[str, ...] = export_form.ROSTER
        if is_ours:
            cross_style.state_start(tags, record.setup, board)
            tags.pop(cross_style.DECLARATION, None)
            if record._facts.get("declaration") in (24, 27):
                tags[cross_style.DECLARATION] = str(int(record._facts["declaration"]))
                held.add("meta.declaration")
        else:
            if style.notation == "wxf":
                _as_xqbase_has_them(tags, self.notation)
                self.roster = export_form.XIANGQI_ROSTER
            _state_position(tags, record, board)
            _state_style(tags, board)
            held |= {"meta.count_limit"} if style.fen == "makruk" else set()
        self.held, self.lost = frozenset(held), [] if is_ours else exporting.lost_hands(board)
        self.changed = {name: value for name, value in tags.items() if given.get(name) != value}
        self.removed = given.keys() - tags.keys()


class TagSection:
    """`text` ends with a newline. Tags that nobody has asked for cannot have been changed, so the
    section `is_as_read`, and gives the `remarks` among them."""

    def __init__(self, record: Record, board: BaseBoard, report: Report) -> None:
        unread, is_xiangqi = record._unread, board.styles[0].notation == "wxf"
        self.is_as_read = isinstance(unread, UnreadTags) and not is_xiangqi
        if self.is_as_read:
            tags, repeated = self._as_read(cast(UnreadTags, unread), record, board, report)
        else:
            first_side = "Red" if is_xiangqi and fen.has_fen(board) else "White"
            tags, parts = tag_fields.tags_of(record, first_side)
            repeated, self.remarks = tag_fields.repeated_tags(record), list[str]()
            self.statement = Statement(tags, record, board, report)
            self.statement.held |= parts | {f"meta.{tag_fields.REPEATED}"} if repeated else parts
        tags.update(self.statement.changed)
        for name in self.statement.removed:
            del tags[name]
        self.text = export_form.text_of(tags, self.statement.roster, repeated)

    def _as_read(
        self, unread: UnreadTags, record: Record, board: BaseBoard, report: Report
    ) -> tuple[dict[str, str], dict[str, list[str]]]:
        """Games that declare the same, and end alike, share their statement."""
        header, known = unread.header(), unread.declared.statements
        notation = record._facts.get(notations.KEY)
        key = board.setup, notation, record.status, report.status, report.winner, report.reason
        if key not in known:
            known[key] = Statement(unread.declared.tags, record, board, report)
        self.statement, self.remarks = known[key], header.remarks
        return header.tags, header.repeated


def _state_result(tags: dict[str, str], record: Record, report: Report) -> None:
    export_form.mend_result(tags, report.winner)
    is_stated = record.status or report.status == Status.TIME_LIMIT
    tag_fields.state_ending(tags, report.status if is_stated else None)
    if "Termination" in tags:
        export_form.mend_termination(tags)


def _as_xqbase_has_them(tags: dict[str, str], notation: str) -> None:
    if "Red" not in tags:
        for name in [name for name in tags if name in ("White", "WhiteElo", "WhiteTeam")]:
            tags.setdefault(name.replace("White", "Red"), tags.pop(name))
    if (stated := notations.FORMATS.get(notation)) is None:
        tags.pop("Format", None)
    elif tags.get("Format", "").upper() != stated.upper():
        tags["Format"] = stated
    tags["Game"] = "Chinese Chess"


def _state_position(tags: dict[str, str], record: Record, board: BaseBoard) -> None:
    """Say where the game starts, unless the tags say so already."""
    style = registry.game_of(*board.styles) or board.styles[0]
    is_shuffled = style.castling == "onto-rook"
    is_usual = record.setup == start_feen(*board.styles) and _SIGNS_OF_A_START.isdisjoint(
        record._facts
    )
    if is_usual and not (is_shuffled or "FEN" in tags or "SetUp" in tags):
        return
    position = fen.write(board)
    try:
        stated = fen.read(tags["FEN"], style) if "FEN" in tags else None
    except CrossboardError:
        stated = None
    if stated == fen.read(position, style):
        tags["SetUp"] = "1"
    elif is_shuffled or position != fen.write(BaseBoard(usual_setup(style))):
        tags |= {"SetUp": "1", "FEN": position}
    else:
        tags.pop("FEN", None)
        if tags.get("SetUp") == "1":
            del tags["SetUp"]


def _state_style(tags: dict[str, str], board: BaseBoard) -> None:
    style = registry.game_of(*board.styles) or board.styles[0]
    if style.name == "chess" and _SIGNS_OF_A_STYLE.isdisjoint(tags):
        return
    try:
        dialect = dialects.likeliest(tags, "", None)
        named = dialect.style, dialect.start.second_style or dialect.style
        is_clear = named == board.styles and not dialect.is_cross_style
    except CrossboardError:
        is_clear = False
    if not is_clear or (style.name not in ("chess", "xiangqi") and "Variant" not in tags):
        tags["Variant"] = _AS_LICHESS_HAS_THEM.get(style.name) or style.name.capitalize()
