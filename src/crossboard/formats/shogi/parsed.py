"""A game as its file tells it, and the playing of that into a record."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from crossboard.errors import CrossboardError, IllegalMoveError, RecordError, quote
from crossboard.formats import building
from crossboard.formats.shogi import endings, headers
from crossboard.formats.shogi.endings import Claim
from crossboard.formats.shogi.headers import Dialect, Tags
from crossboard.movetext.fen import Start
from crossboard.notation import SIDES, Action, Side, Status
from crossboard.notation.side import opponent
from crossboard.record.annotations import Line, Node, set_main_line
from crossboard.record.model import Record
from crossboard.rules.board import Board

BOOKMARKS = "bookmarks"
ENDING_SECONDS = "ending_seconds"

MoveReader = Callable[[Board, str], Action]


class Step(Struct):
    """A move that is yet to be played. `source` is how to write it back if it cannot be."""

    text: str
    line: int
    source: str = ""
    side: Side | None = None
    seconds: float = 0.0
    comments: list[str] = []
    bookmarks: list[str] = []
    fault: str = ""
    """Why it is wrong whatever the board shows."""


class Branch(Struct):
    """The main line or a variation. `number` is the file's own for its first move."""

    number: int = 1
    line: int = 0
    steps: list[Step] = []
    comments: list[str] = []
    bookmarks: list[str] = []
    forks: dict[int, list["Branch"]] = {}
    """By the index of the step that they replace; one past the last, they replace the ending."""
    claim: Claim | None = None
    ending_seconds: float = 0.0
    ending_source: list[str] = []
    run_length: int = 0
    """How many moves come before `steps`, where the quick way reads them."""

    def add(self, step: Step) -> None:
        if self.claim and self.claim.ending in (endings.INTERRUPTION, endings.SEALED):
            self.claim, self.ending_source = None, []  # the game was taken up again
        elif self.claim:
            step.fault = f"it comes after the ending, {quote(self.claim.word)}"
        self.steps.append(step)

    @property
    def length(self) -> int:
        return self.run_length + len(self.steps)

    @property
    def last(self) -> "Step | Branch":
        """What a comment or a bookmark belongs to."""
        return self.steps[-1] if self.steps else self

    def source_from(self, index: int) -> Iterator[str]:
        """The rest, as KIF or KI2, with the branches that cannot be reached without it."""
        for step in self.steps[index:]:
            yield step.source
            yield from note_lines(step.comments, step.bookmarks)
        yield from self.ending_source
        for at in sorted((at for at in self.forks if at > index), reverse=True):
            for fork in self.forks[at]:
                yield f"変化：{fork.number}手"
                yield from note_lines(fork.comments, fork.bookmarks)
                yield from fork.source_from(0)


def note_lines(comments: list[str], bookmarks: list[str]) -> list[str]:
    return [*(f"*{comment}" for comment in comments), *(f"&{name}" for name in bookmarks)]


class ParsedGame(Struct):
    start: Start
    main: Branch
    line: int
    read: MoveReader
    as_written: MoveReader
    """Reads a move whether or not it is legal."""
    tags: Tags = {}
    dialect: Dialect = headers.KIF
    doubts: list[tuple[int, str]] = []
    """Warnings about the text, each with its line."""


def play(game: ParsedGame) -> Record:
    try:
        record, board = building.begin(game.start, game.line)
    except CrossboardError as error:
        raise type(error)(str(error), error.code, 0) from None
    read_head(game, record)
    _RecordBuilder(game, record, board).play_game()
    return record


def read_head(game: ParsedGame, record: Record) -> None:
    headers.read(record, game.tags, game.dialect)
    for line, doubt in game.doubts:
        building.warn(record, "notation", None, line, doubt)


def settle(game: ParsedGame, record: Record, board: Board) -> None:
    rule = headers.declaration_rule(game.tags, game.dialect)
    endings.settle(record, board, game.main.claim, rule)


def read_tail(game: ParsedGame, record: Record, is_timed: bool) -> None:
    """What is left to keep once the record has its moves."""
    main, tags, dialect = game.main, game.tags, game.dialect
    if main.claim:
        record.meta["ending"] = main.claim.word
    if main.bookmarks:
        record.meta[BOOKMARKS] = main.bookmarks
    if not is_timed:
        record.meta["untimed"] = True
        return
    if main.ending_seconds:
        record.meta[ENDING_SECONDS] = main.ending_seconds
    if control := headers.control_text(tags, dialect):
        first, second = (headers.control(tags, dialect, side).periods() for side in SIDES)
        building.set_clocks(record, first, second, control)


class _RecordBuilder:
    def __init__(self, game: ParsedGame, record: Record, board: Board) -> None:
        self.game, self.record, self.board = game, record, board

    def play_game(self) -> None:
        record, branch = self.record, self.game.main
        main, fault = self._play(branch)
        if fault and (foul := self._foul(branch, len(main))):
            main.nodes.append(foul)
            foul.variations = self._variations(branch, len(main) - 1)
            record.status, record.winner = Status.ILLEGAL_MOVE, opponent(self.board.turn)
            self._lose(branch.forks.get(len(main), []), "follows an illegal move")
        elif fault:
            building.fail(record, fault, len(main) + 1, branch.steps[len(main)].line)
        else:
            if not main.nodes:
                self._lose(branch.forks.get(0, []), "has no move of the game to replace")
            else:
                self._go_on(main, branch)
            settle(self.game, record, self.board)
        set_main_line(record, main)
        # Programs that know no times write zeros, so those are no times either.
        read_tail(self.game, record, any(node.seconds for _, node in main.walk()))

    def _play(self, branch: Branch) -> tuple[Line, CrossboardError | None]:
        """As far as it goes, and why it goes no further. The board is left there."""
        line = Line(comments=branch.comments, first_ply=self.board.ply + 1)
        for index, step in enumerate(branch.steps):
            try:
                action = self._action(step)
            except CrossboardError as error:
                return line, error
            line.nodes.append(_node(action, step))
            line[index].variations = self._variations(branch, index)
            self.board.push(action)
        return line, None

    def _action(self, step: Step) -> Action:
        if step.fault:
            raise RecordError(f"{quote(step.text)} cannot be played: {step.fault}")
        action = self.game.read(self.board, step.text) if self._is_in_turn(step) else None
        if action is None:
            turn = self.board.styles[0].side_name(self.board.turn)
            raise IllegalMoveError(
                f"{quote(step.text)} is marked for the wrong side: {turn} is to move"
            )
        if action.kind == "pass":
            self.record.meta["allow_pass"] = True
        return action

    def _is_in_turn(self, step: Step) -> bool:
        return step.side in (None, self.board.turn)

    def _foul(self, branch: Branch, index: int) -> Node | None:
        """The illegal move that lost the game, if that is what the step is."""
        step, claim = branch.steps[index], branch.claim
        if step.fault or step is not branch.last or not claim:
            return None
        if claim.ending.status != Status.ILLEGAL_MOVE:
            return None
        try:
            action = self.game.as_written(self.board, step.text)
        except CrossboardError:
            return None
        try:
            self.board.push(action)
        except IllegalMoveError as error:
            return None if error.code == "game-over" else _node(action, step)
        self.board.pop()
        return None

    def _variations(self, branch: Branch, index: int) -> list[Line]:
        return [line for fork in branch.forks.get(index, ()) for line in self._variation(fork)]

    def _variation(self, branch: Branch) -> list[Line]:
        """A branch, and after it those that turn out to replace its first move."""
        line, fault = self._play(branch)
        line.comments = line.comments + branch.bookmarks
        if fault:
            message = f"in a variation from ply {line.first_ply}: {fault}"
            building.warn(
                self.record, fault.code, self.board.ply + 1, branch.steps[len(line)].line, message
            )
            line.unread = "\n".join(branch.source_from(len(line)))
        elif branch.claim:
            line.ending = branch.claim.word
        if not line.nodes:
            return [line, *self._variations(branch, 0)]
        self._go_on(line, branch)
        for _ in line:
            self.board.pop()
        others, line[0].variations = line[0].variations, []
        return [line, *others]

    def _go_on(self, line: Line, branch: Branch) -> None:
        """A variation must replace a move, so one that goes on from the end repeats the last."""
        last = line[-1]
        for variation in self._variations(branch, len(line)):
            repeated = Node(last.action, last.seconds, variation.comments)
            variation.nodes.insert(0, repeated)
            variation.comments, variation.first_ply = [], variation.first_ply - 1
            last.variations.append(variation)

    def _lose(self, forks: list[Branch], reason: str) -> None:
        for fork in forks:
            message = f"this variation {reason}, so it is left out"
            building.warn(self.record, "notation", None, fork.line, message)


def _node(action: Action, step: Step) -> Node:
    extra = {BOOKMARKS: step.bookmarks} if step.bookmarks else {}
    return Node(str(action), step.seconds, step.comments, extra=extra)
