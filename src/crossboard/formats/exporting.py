"""What the writers of players' formats share: playing the record again, and owning up to losses."""

from collections.abc import Collection

from crossboard.errors import ConversionError, CrossboardError, quote
from crossboard.formats.line_endings import ENDING_SECONDS, REMARKS, RESULT
from crossboard.kernel.tree import Tree
from crossboard.limits import MAX_NESTING, too_deep
from crossboard.notation import SIDES
from crossboard.record import pcn_annotations
from crossboard.record.model import PCN_KEYS, Record
from crossboard.record.pcn_annotations import KEY
from crossboard.referee.check import check
from crossboard.referee.report import Report
from crossboard.referee.start import start_board, terms_of
from crossboard.rules.board import BaseBoard

# These say how to read the rest of the record, and mean nothing in another format.
_BOOKKEEPING = {"untimed", "allow_pass", "ending", ENDING_SECONDS, "thinking_seconds", KEY}
_PARTS_BY_KEY = {
    "bookmarks": "bookmarks",
    REMARKS: "remarks",
    RESULT: "variation endings",
    ENDING_SECONDS: "variation endings",
}
_IN_PLAYERS_WORDS = {
    "draw_offered_by": "the offer of a draw",
    "glyphs": "marks such as ! and ?",
    "meta.bookmarks": "bookmarks",
    "meta.count_limit": "makruk's count",
    "meta.csa_tags": "some CSA headers",
    "meta.declaration": "the declaration",
    "meta.epd": "EPD operations",
    "meta.event": "the event",
    "meta.footer": "the text after the result",
    "meta.halfmove_clock": "the count of quiet moves",
    "meta.href": "the link",
    "meta.kif_tags": "some KIF headers",
    "meta.location": "the place",
    "meta.move_number": "the first move's number",
    "meta.name": "the title",
    "meta.pgn_notation": "the notation",
    "meta.pgn_repeated_tags": "repeated tags",
    "meta.pgn_tags": "some PGN tags",
    "meta.remarks": "remarks",
    "meta.round": "the round",
    "meta.started_at": "the date",
    "move notes": "other programs' notes on moves",
    "result": "the result",
    "sides.elo": "the ratings",
    "sides.name": "the players' names",
    "sides.periods": "the time control",
    "times": "the moves' times",
}


def playable(record: Record, format_name: str) -> tuple[BaseBoard, Report]:
    """A board at the setup, and the verdict, of a game whose moves can be written one by one.
    `report.plies` is one short where the last move lost on time or as illegal."""
    report = check(record)
    if not report.valid:
        report = check(record, allow_pass=True)
    if not report.valid:
        error = report.errors[0]
        place = f"ply {error.ply}: " if error.ply else ""
        raise ConversionError(
            f"{format_name} holds only valid games, and pcn any: {place}{error.message}"
        )
    try:
        tree = record.game_tree
        if tree.count > tree.length + MAX_NESTING and tree.nesting() > MAX_NESTING:
            raise too_deep()  # It could not be read again.
        return start_board(record, allow_pass=True), report
    except CrossboardError as error:
        raise ConversionError(
            f"{format_name} cannot hold this game, but pcn can: {error}"
        ) from None


def cannot_hold(board: BaseBoard, format_name: str) -> ConversionError:
    first, second = board.styles
    game = first.name if first is second else f"{first.name} against {second.name}"
    return ConversionError(f"{format_name} cannot hold {game}; pcn can")


def lost_hands(board: BaseBoard) -> list[str]:
    """The warning for trophies in the setup's hands: FEN has only pieces that can be dropped,
    and the count of checks."""
    first, second = board.setup.position.hands
    for side, style in zip(SIDES, board.styles, strict=True) if first or second else ():
        trophies = board.hand(side).keys() - board.droppable(side).keys()
        if any(not (style.endings.checks and board.rule_of(each).royal) for each in trophies):
            return ["captured pieces in hand"]
    return []


def is_timed(record: Record) -> bool:
    """Whether the seconds mean anything. All zeros with no clock are PCN's way to give none."""
    tree: Tree = record.game_tree
    if record._facts.get("untimed") is True:
        return False
    if tree.has_times():
        return True
    sides = terms_of(record)[0]
    return bool(sides.first.periods or sides.second.periods)


def left_out(record: Record, kept: Collection[str], holds_unread: bool = False) -> list[str]:
    """In a player's words, the parts of a record that are not among those `kept`. A writer names
    parts as `_IN_PLAYERS_WORDS` does, and says whether it holds all of the unread headers."""
    tree: Tree = record.game_tree
    parts = [] if "times" in kept or not is_timed(record) else ["times"]
    if record.status or record.winner:
        parts.append("result")
    if record.draw_offered_by:
        parts.append("draw_offered_by")
    parts += [key for key in record.extra if key not in PCN_KEYS]
    facts, sides = (record._facts, record._sides) if holds_unread else (record.facts, record.sides)
    for player in sides.values():
        parts += [f"sides.{key}" for key, value in player.items() if key != "style" and value]
    parts += [f"meta.{key}" for key in dict.keys(facts) if key not in _BOOKKEEPING]
    lost = [in_players_words(part) for part in parts if part not in kept]
    lost += misfits(record)
    lost += [_IN_PLAYERS_WORDS.get(part, part) for part in _notes_in(tree) if part not in kept]
    return list(dict.fromkeys(lost)) if lost else lost


def misfits(record: Record) -> list[str]:
    """What is stored under the annotations' key, but is not in the tree."""
    if not dict.__contains__(record._facts, KEY):
        return []
    if pcn_annotations.is_custom(record._facts):
        return [in_players_words(KEY)]
    has_any = pcn_annotations.misfits(record._facts, record.game_tree)
    return ["annotations that do not fit the moves"] if has_any else []


def in_players_words(part: str) -> str:
    key = part.removeprefix("meta.").removeprefix("sides.")
    return _IN_PLAYERS_WORDS.get(part) or f"the custom key {quote(key)}"


def _notes_in(tree: Tree) -> list[str]:
    parts = [
        "comments" if tree.comments or tree.openings else "",
        "glyphs" if tree.glyphs else "",
        "variations" if tree.has_variations() else "",
        "variation names" if tree.names else "",
        "variation endings" if tree.endings else "",
        "moves that could not be played" if tree.end() in tree.unread else "",
    ]
    parts += [_PARTS_BY_KEY.get(key, "move notes") for each in tree.extra.values() for key in each]
    return [part for part in parts if part]
