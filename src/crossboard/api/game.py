"""The public game: a record that can replay and draw itself."""

from collections.abc import Iterable, Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, cast

from crossboard.api import results
from crossboard.api.board import Board
from crossboard.api.edits import require_game, without_misfits
from crossboard.api.game_node import GameNode
from crossboard.api.moves import Ply
from crossboard.api.playing import Replay
from crossboard.api.trees import TreeChecker
from crossboard.api.views import views_of
from crossboard.api.warning import warn, warn_of_losses
from crossboard.errors import CrossboardError, require_type
from crossboard.notation import Side, Status
from crossboard.notation.side import SIDES, Winner, in_case
from crossboard.record import pcn_annotations
from crossboard.record.lines import Line, line_of
from crossboard.record.model import PCN_KEYS, Record
from crossboard.referee.check import check
from crossboard.referee.report import Report, error_of
from crossboard.referee.start import clocks_of, replay_board, start_board
from crossboard.rules.board import BaseBoard

if TYPE_CHECKING:
    from crossboard.present.marks import Shapes


def _up_to_date(name: str) -> Any:
    """A field of the record that an edit of `moves` or `meta` may change."""
    slot = getattr(Record, name)
    get, put = slot.__get__, slot.__set__

    def read(game: Record) -> Any:
        if game._views is not None:
            game._views.catch_up()
        return get(game)

    def write(game: Record, value: Any) -> None:
        if game._views is not None:
            game._views.catch_up()
        put(game, value)

    return property(read, write)


class Game(Record):
    """One game, with the keys of a PCN record as its attributes."""

    __slots__ = ()

    game_tree = _up_to_date("game_tree")
    status = _up_to_date("status")
    winner = _up_to_date("winner")
    draw_offered_by = _up_to_date("draw_offered_by")

    def __init__(
        self,
        setup: str,
        moves: Iterable[tuple[str, float]] | None = None,
        status: Status | None = None,
        winner: Winner | None = None,
        draw_offered_by: Side | None = None,
        meta: dict[str, Any] | None = None,
        sides: dict[str, dict[str, Any]] | None = None,
    ) -> None:
        super().__init__(setup, sides=sides)
        if moves is not None:
            self.moves = cast(Any, moves)
        self.status, self.winner, self.draw_offered_by = status, winner, draw_offered_by
        if meta is not None:
            views_of(self).set_meta(meta, is_edit=False)

    @property
    def moves(self) -> list[tuple[str, float]]:
        """Each action of the main line, in PAN, with its seconds."""
        return cast(list[tuple[str, float]], views_of(self).moves())

    @moves.setter
    def moves(self, moves: list[tuple[str, float]]) -> None:
        views_of(self).set_moves(moves)

    @property
    def meta(self) -> dict[str, Any]:
        return cast(dict[str, Any], views_of(self).meta())

    @meta.setter
    def meta(self, meta: dict[str, Any]) -> None:
        views_of(self).set_meta(meta, is_edit=True)

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The game that has been played on a board, from its start, with its outcome if any."""
        require_type("board", board, Board, "a Board")
        base = board._base
        game = Record(str(base.setup.position), facts=counters(**base.options))
        game.game_tree.extend([(action, 0.0) for action in base.played()])
        for side, style in zip(SIDES, base.styles, strict=True):
            game.sides[side] = {"style": in_case(style.record_name, side)}
        if outcome := board.outcome():
            game.status, game.winner = outcome.status, outcome.winner
        return cls._of(game)

    @classmethod
    def from_dict(cls, data: Any) -> Self:
        """The game that decoded PCN gives."""
        return cls._of(Record.of_pcn(data))

    def replay(self, *, allow_pass: bool = False) -> Iterator[Ply]:
        """Each played ply with its position and clocks. At a fault, raises the error."""
        report = check(self, allow_pass=allow_pass)
        if report.plies:
            board, clocks = replay_board(self, allow_pass), clocks_of(self)
            if isinstance(board, BaseBoard):
                yield from Replay(board, clocks, self.game_tree, report.plies)
            else:
                for number, (text, seconds) in enumerate(self.moves[: report.plies], 1):
                    side, action = board.turn, board.resolve(text)
                    board.push(action)
                    clocks.spend(seconds)
                    yield Ply(number, side, action, text, seconds, board.feen(), clocks.left())
        _require_no_fault(report)

    def board(self, ply: int | None = None, *, allow_pass: bool = False) -> Board:
        """The board after this many plies, or after all that were played."""
        require_type("ply", ply, SupportsIndex | None, "a whole number")
        report = check(self, allow_pass=allow_pass)
        if ply is None or ply > report.plies or report.position is None:
            _require_no_fault(report)
        if ply is not None and not 0 <= ply <= report.plies:
            raise IndexError(f"the game has {report.plies} plies, not {ply}")
        board = start_board(self, allow_pass)
        board.play_main_line(self.game_tree, report.plies if ply is None else int(ply))
        return Board._on(board)

    @property
    def tags(self) -> MutableMapping[str, str]:
        """The headers of any format, under PGN's names. An edit changes the game's fields too."""
        views = views_of(self)
        if views.tags is None:
            from crossboard.api.tags import Tags

            views.tags = Tags(require_game(self))
        return cast("MutableMapping[str, str]", views.tags)

    def root(self) -> GameNode:
        """The start, from which to go through the game's tree and edit it in place."""
        return GameNode(self)._at(0)

    def mainline(self) -> list[GameNode]:
        """The position after each move of the main line."""
        return self.root().mainline()

    def end(self) -> GameNode:
        """The position after the main line's last move."""
        return self.root().end()

    def tree(self) -> Line:
        """The main line, with comments and variations. It is a copy: see `set_tree`."""
        return line_of(without_misfits(self).game_tree)

    def set_tree(self, main_line: Line) -> None:
        """Replace the moves, comments and variations with those of a tree, whose moves may be in
        any notation. A wrong tree raises an error that gives the place, and changes nothing."""
        require_type("main_line", main_line, Line, "a Line")
        checker = TreeChecker(require_game(self))
        new, views, lost = checker.checked(main_line), views_of(self), list[str]()
        if new.has_notes():
            pcn_annotations.require_ours(self._facts)
        views.before_edit()
        with views.paused():
            results.replace_tree(self, new, lost)
        views.nodes.cursor = None
        views.follow_main_line(0)
        warn_of_losses(lost)
        for message in checker.unplayable:
            warn(message)

    def to_dict(self) -> dict[str, Any]:
        """The game as PCN's JSON object."""
        return Record.to_dict(require_game(self))

    def _content(self) -> object:
        try:
            return self.to_dict()
        except CrossboardError:
            return [getattr(self, key) for key in PCN_KEYS]

    def html(self, *, flipped: bool = False, letters: bool = False) -> str:
        """A page that replays the game, in one file that works offline."""
        from crossboard.present.replay import replay_of
        from crossboard.view.page.document import page

        return page(
            [replay_of(without_misfits(self))], flipped=bool(flipped), letters=bool(letters)
        )

    def svg(
        self,
        ply: int | None = None,
        *,
        flipped: bool = False,
        letters: bool = False,
        size: int | None = None,
        arrows: "Shapes | None" = None,
        squares: "Shapes | None" = None,
        caption: str | None = None,
        monochrome: bool = False,
        trays: bool = True,
    ) -> str:
        """Like `board(ply).svg()`, and with what that ply's [%cal] and [%csl] draw."""
        from crossboard.present.replay import diagram
        from crossboard.view.svg.drawing import draw

        return draw(
            diagram(without_misfits(self), ply, arrows, squares),
            flipped=flipped,
            letters=letters,
            size=size,
            caption=caption,
            monochrome=monochrome,
            trays=trays,
        )

    def png(
        self,
        ply: int | None = None,
        *,
        flipped: bool = False,
        letters: bool = False,
        size: int | None = None,
        arrows: "Shapes | None" = None,
        squares: "Shapes | None" = None,
        caption: str | None = None,
        monochrome: bool = False,
        trays: bool = True,
    ) -> bytes:
        """Like `svg`. Needs the `images` extra."""
        from crossboard.present.replay import diagram
        from crossboard.view.raster import png

        return png(
            diagram(without_misfits(self), ply, arrows, squares),
            flipped=flipped,
            letters=letters,
            size=size,
            caption=caption,
            monochrome=monochrome,
            trays=trays,
        )

    def gif(
        self,
        *,
        flipped: bool = False,
        letters: bool = False,
        size: int | None = None,
        caption: str | None = None,
        monochrome: bool = False,
        trays: bool = True,
    ) -> bytes:
        """The main line, animated. Needs the `images` extra."""
        from crossboard.present.replay import drawable, main_scenes
        from crossboard.view.animation import gif

        return gif(
            main_scenes(drawable(without_misfits(self))),
            flipped=flipped,
            letters=letters,
            size=size,
            caption=caption,
            monochrome=monochrome,
            trays=trays,
        )

    def _repr_html_(self) -> str:
        from crossboard.present.replay import replay_of
        from crossboard.view.page.document import notebook

        return notebook(replay_of(without_misfits(self)))


def _require_no_fault(report: Report) -> None:
    """A false result is no obstacle to a replay."""
    for problem in report.errors:
        if problem.code != "status":
            raise error_of(problem)


def counters(
    halfmove_clock: int, move_number: int, allow_pass: int, count_limit: int = 0
) -> dict[str, Any]:
    """What a FEEN does not say of a position, as keys of `meta`."""
    meta = {
        "halfmove_clock": halfmove_clock,
        "move_number": move_number if move_number != 1 else 0,
        "allow_pass": bool(allow_pass),
        "count_limit": count_limit,
    }
    return {key: value for key, value in meta.items() if value}
