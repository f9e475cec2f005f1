"""Playing a parsed game into a record. The strict reader plays until it meets a move that it does
not know; the careful one takes that move, and hands back."""

from typing import Any

from crossboard.errors import CrossboardError, IllegalMoveError, RecordError, quote
from crossboard.formats import building
from crossboard.formats.base import ReadOptions
from crossboard.formats.line_endings import ENDING_SECONDS, REMARKS
from crossboard.formats.shogi import endings, headers, strict_moves
from crossboard.formats.shogi.parsed import BOOKMARKS, Branch, Notation, ParsedGame
from crossboard.formats.shogi.scan import Step
from crossboard.kernel.tree import NO_MOVE, ROOT
from crossboard.movetext import japanese
from crossboard.notation import Action, Status
from crossboard.notation.side import opponent
from crossboard.record.model import Record
from crossboard.referee import verdict
from crossboard.rules.board import BaseBoard

JAPANESE = Notation(strict_moves.JAPANESE, japanese.read, japanese.as_written)


class _UnreadHeaders(building.UnreadHeaders):
    def __init__(self, tags: headers.Tags, dialect: headers.Dialect) -> None:
        self.tags, self.dialect = tags, dialect

    def add_headers(self, facts: dict[str, Any], sides: dict[str, dict[str, Any]]) -> None:
        headers.read(facts, sides, self.tags, self.dialect)


def build(game: ParsedGame, options: ReadOptions) -> Record:
    try:
        template = building.template_at(game.start)
    except CrossboardError as error:
        error.ply = 0
        raise
    record = template.record(game.line, _UnreadHeaders(game.tags, game.dialect))
    for line, doubt in game.doubts:
        building.warn(record, "notation", None, line, doubt)
    if options.prefilter and options.prefilter.is_settled_by(record):
        return record
    builder, main = _Builder(game, record, template.board(), options.careful), game.main
    builder.play_game()
    if main.claim:
        record._facts["ending"] = main.claim.word
    # Programs that know no times write zeros, so those are none either.
    if not builder.is_timed:
        record._facts["untimed"] = True
        return record
    if main.ending_seconds:
        record._facts[ENDING_SECONDS] = main.ending_seconds
    if (controls := headers.time_control(game.tags, game.dialect)).text:
        building.set_clocks(record, controls)
    return record


class _Builder:
    def __init__(self, game: ParsedGame, record: Record, board: BaseBoard, careful: bool) -> None:
        self.game, self.record, self.board, self.tree = game, record, board, record.game_tree
        self.is_strict = not careful and board.styles[0].name in ("shogi", "minishogi")
        self.is_timed = False
        # Each branch that is yet to be played, with the node that it replaces or goes on from.
        self.waiting: list[tuple[Branch, int, bool]] = []

    def play_game(self) -> None:
        record, branch, tree = self.record, self.game.main, self.tree
        nodes, fault = self._play(branch, ROOT)
        if fault and (foul := self._foul(branch, len(nodes))):
            tree.add_action(tree.end(), str(foul), branch.steps[len(nodes)].seconds)
            record.status, record.winner = Status.ILLEGAL_MOVE, opponent(self.board.turn)
            nodes = range(1, tree.length + 1)
            self._lose(branch.forks.pop(len(nodes), []), "follows an illegal move")
        elif fault:
            step = branch.steps[len(nodes)]
            building.fail(record, fault, len(nodes) + 1, step.line, step.text)
            branch.forks.pop(len(nodes), None)
        else:
            if not nodes:
                self._lose(branch.forks.pop(0, []), "has no move of the game to replace")
            rule = headers.declaration_rule(self.game.tags, self.game.dialect)
            verdict.remember(
                record, self.board, endings.settle(record, self.board, branch.claim, rule)
            )
        self.is_timed = tree.has_times()
        if 0 in branch.comments:
            tree.comments[ROOT] = branch.comments[0]
        for key, notes in (BOOKMARKS, branch.bookmarks), (REMARKS, branch.remarks):
            if 0 in notes:
                record._facts[key] = notes[0]
        self._annotate(branch, nodes)
        known = tree.verdict
        while self.waiting:
            self._variation(*self.waiting.pop())
        tree.verdict = known  # A variation holds only legal moves.
        self.board.release()

    def _play(self, branch: Branch, parent: int) -> tuple[range, CrossboardError | None]:
        """As far as it goes, and why it goes no further. The board is left there."""
        board, tree, steps = self.board, self.tree, branch.steps
        first, notation = tree.count + 1, self.game.notation.strict
        while (index := tree.count + 1 - first) < len(steps):
            last = tree.count if index else parent
            if self.is_strict and strict_moves.play(board, tree, last, steps, index, notation):
                continue
            try:
                board.push(self._action(steps[index]))
            except CrossboardError as error:
                return range(first, first + index), error
            tree.add_played(last, board.machine, steps[index].seconds)
        return range(first, first + index), None

    def _annotate(self, branch: Branch, nodes: range) -> None:
        """The latest branch is played first, so that the board need only go back."""
        tree = self.tree
        for count, comments in branch.comments.items():
            if 0 < count <= len(nodes):
                tree.comments[nodes[count - 1]] = comments
        for key, notes in (BOOKMARKS, branch.bookmarks), (REMARKS, branch.remarks):
            for count, texts in notes.items():
                if 0 < count <= len(nodes):
                    tree.extra.setdefault(nodes[count - 1], {})[key] = texts
        # One that goes on from the end waits for those that replace the last move.
        for index in sorted(branch.forks, key=lambda at: at - 1.5 * (at == len(nodes))):
            if nodes and index <= len(nodes):
                node, goes_on = nodes[min(index, len(nodes) - 1)], index == len(nodes)
                self.waiting += [(fork, node, goes_on) for fork in reversed(branch.forks[index])]

    def _variation(self, branch: Branch, node: int, goes_on: bool) -> None:
        """A variation must replace a move, so one that goes on from the end repeats the last."""
        board, tree, parent = self.board, self.tree, self.tree.parent(node)
        while board.ply >= tree.ply(node):
            board.machine.pop()
        if goes_on:
            board.push(tree.action(node))
            parent = tree.add(parent, tree.written(node), tree.seconds(node))
        nodes, fault = self._play(branch, parent)
        last = nodes[-1] if nodes else parent if goes_on else tree.add(parent, NO_MOVE, 0.0)
        head = parent if goes_on else nodes[0] if nodes else last
        if opening := branch.comments.get(0, []) + branch.bookmarks.get(0, []):
            (tree.comments if goes_on else tree.openings)[head] = opening
        if nodes and 0 in branch.remarks:
            branch.remarks[1] = branch.remarks[0] + branch.remarks.get(1, [])
        self._annotate(branch, nodes)
        self.is_timed = self.is_timed or any(map(tree.seconds, nodes))
        if not nodes:
            self.waiting += [(fork, node, goes_on) for fork in reversed(branch.forks.get(0, []))]
        if fault:
            message = f"in a variation from ply {tree.ply(node) + goes_on}: {fault}"
            line = branch.steps[len(nodes)].line
            building.warn(self.record, fault.code, board.ply + 1, line, message)
            tree.unread[last] = "\n".join(branch.source_from(len(nodes)))
        elif branch.claim:
            tree.endings[last] = branch.claim.word
            if branch.ending_seconds and tree.is_move(last):
                tree.extra.setdefault(last, {})[ENDING_SECONDS] = branch.ending_seconds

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
            self.record._facts["allow_pass"] = True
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

    def _lose(self, forks: list[Branch], reason: str) -> None:
        for fork in forks:
            message = f"this variation {reason}, so it is left out"
            building.warn(self.record, "notation", None, fork.line, message)
