"""Playing a parsed game into a record. The fast reader plays until it meets a move that it does not
know; the careful one takes that move, and hands back."""

from crossboard.errors import CrossboardError, IllegalMoveError, RecordError, quote
from crossboard.formats import building
from crossboard.formats.base import ReadOptions
from crossboard.formats.shogi import endings, fast, headers
from crossboard.formats.shogi.parsed import (
    BOOKMARKS,
    ENDING_SECONDS,
    Branch,
    Notation,
    ParsedGame,
)
from crossboard.formats.shogi.scan import Step
from crossboard.movetext import japanese
from crossboard.notation import Action, Status
from crossboard.notation.side import opponent
from crossboard.record.annotations import Line, Node, set_main_line, set_notes
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard

JAPANESE = Notation(fast.JAPANESE, japanese.read, japanese.as_written)

Variations = dict[int, list[Line]]
"""By the index of the step that they replace."""


def build(game: ParsedGame, options: ReadOptions) -> Record:
    try:
        record, board = building.begin(game.start, game.line)
    except CrossboardError as error:
        error.ply = 0
        raise
    headers.read(record, game.tags, game.dialect)
    for line, doubt in game.doubts:
        building.warn(record, "notation", None, line, doubt)
    if options.sieve and options.sieve.is_settled_by(record):
        return record
    is_timed = _Builder(game, record, board, options.careful).play_game()
    board.release()
    _keep_the_rest(game, record, is_timed)
    return record


def _keep_the_rest(game: ParsedGame, record: Record, is_timed: bool) -> None:
    main, tags, dialect = game.main, game.tags, game.dialect
    if main.claim:
        record.meta["ending"] = main.claim.word
    if 0 in main.bookmarks:
        record.meta[BOOKMARKS] = main.bookmarks[0]
    if not is_timed:
        record.meta["untimed"] = True
        return
    if main.ending_seconds:
        record.meta[ENDING_SECONDS] = main.ending_seconds
    control, first, second = headers.time_control(tags, dialect)
    if control:
        building.set_clocks(record, first, second, control)


class _Builder:
    def __init__(self, game: ParsedGame, record: Record, board: BaseBoard, careful: bool) -> None:
        self.game, self.record, self.board = game, record, board
        self.is_fast = not careful and board.styles[0].name in ("shogi", "minishogi")

    def play_game(self) -> bool:
        """Whether it has times. Programs that know none write zeros, so those are none either."""
        record, branch = self.record, self.game.main
        variations, fault = self._play(branch)
        if not (fault or branch.forks or branch.bookmarks):  # most games, which need no tree
            is_timed = fast.set_times(building.take_moves(record, self.board), branch.steps)
            self._settle()
            set_notes(record.meta, branch.comments, {})
            return is_timed
        main = _line(branch, 1, self.board.played(), variations)
        played = len(main)
        if fault and (foul := self._foul(branch, played)):
            main.nodes.append(_node(branch, played, str(foul), self._variations(branch, played)))
            record.status, record.winner = Status.ILLEGAL_MOVE, opponent(self.board.turn)
            self._lose(branch.forks.get(played + 1, []), "follows an illegal move")
        elif fault:
            step = branch.steps[played]
            building.fail(record, fault, played + 1, step.line, step.text)
        else:
            if played:
                self._go_on(main, branch)
            else:
                self._lose(branch.forks.get(0, []), "has no move of the game to replace")
            self._settle()
        set_main_line(record, main)
        return any(node.seconds for _, node in main.walk())

    def _settle(self) -> None:
        rule = headers.declaration_rule(self.game.tags, self.game.dialect)
        endings.settle(self.record, self.board, self.game.main.claim, rule)

    def _play(self, branch: Branch) -> tuple[Variations, CrossboardError | None]:
        """As far as it goes, and why it goes no further. The board is left there."""
        start, variations = self.board.ply, Variations()
        for index in sorted(branch.forks.keys() - {len(branch.steps)}) if branch.forks else ():
            if fault := self._play_steps(branch.steps, start, index + 1):
                return variations, fault
            replaced = self.board.pop()
            variations[index] = self._variations(branch, index)
            self.board.push(replaced)
        return variations, self._play_steps(branch.steps, start, len(branch.steps))

    def _play_steps(self, steps: list[Step], start: int, stop: int) -> CrossboardError | None:
        """`start` is the board's ply before the first of the steps."""
        board = self.board
        while (index := board.ply - start) < stop:
            if self.is_fast:
                index = fast.play(board, steps, index, stop, self.game.notation.fast)
            try:
                if index < stop:
                    board.push(self._action(steps[index]))
            except CrossboardError as error:
                return error
        return None

    def _action(self, step: Step) -> Action:
        if step.fault:
            raise RecordError(f"{quote(step.text)} cannot be played: {step.fault}")
        if step.side not in (None, self.board.turn):
            turn = self.board.styles[0].side_name(self.board.turn)
            raise IllegalMoveError(
                f"{quote(step.text)} is marked for the wrong side: {turn} is to move"
            )
        action = self.game.notation.read(self.board, step.text)
        if action.kind == "pass":
            self.record.meta["allow_pass"] = True
        return action

    def _foul(self, branch: Branch, index: int) -> Action | None:
        """The illegal move that lost the game, if that is what the step is."""
        step, claim = branch.steps[index], branch.claim
        is_last = index + 1 == len(branch.steps)
        if step.fault or not is_last or not claim or claim.ending.status != Status.ILLEGAL_MOVE:
            return None
        action = None
        try:
            action = self.game.notation.as_written(self.board, step.text)
            self.board.resolve(action)
        except CrossboardError:
            return action
        return None

    def _variations(self, branch: Branch, index: int) -> list[Line]:
        return [line for fork in branch.forks.get(index, ()) for line in self._variation(fork)]

    def _variation(self, branch: Branch) -> list[Line]:
        """A branch, and after it those that turn out to replace its first move."""
        start = self.board.ply
        variations, fault = self._play(branch)
        line = _line(branch, start + 1, self.board.played(start), variations)
        line.comments = line.comments + branch.bookmarks.get(0, [])
        if fault:
            message = f"in a variation from ply {line.first_ply}: {fault}"
            at = branch.steps[len(line)].line
            building.warn(self.record, fault.code, self.board.ply + 1, at, message)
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
            variation.nodes.insert(0, Node(last.action, last.seconds, variation.comments))
            variation.comments, variation.first_ply = [], variation.first_ply - 1
            last.variations.append(variation)

    def _lose(self, forks: list[Branch], reason: str) -> None:
        for fork in forks:
            message = f"this variation {reason}, so it is left out"
            building.warn(self.record, "notation", None, fork.line, message)


def _line(branch: Branch, first_ply: int, played: list[str], variations: Variations) -> Line:
    nodes = [_node(branch, at, action, variations.get(at, [])) for at, action in enumerate(played)]
    return Line(nodes, branch.comments.get(0, []), first_ply)


def _node(branch: Branch, index: int, action: str, variations: list[Line]) -> Node:
    bookmarks, comments = branch.bookmarks.get(index + 1), branch.comments.get(index + 1, [])
    extra = {BOOKMARKS: bookmarks} if bookmarks else {}
    return Node(action, branch.steps[index].seconds, comments, [], variations, extra)
