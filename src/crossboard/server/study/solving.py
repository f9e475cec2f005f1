"""Judging the moves of somebody who solves a puzzle, or goes through a repertoire."""

from contextlib import suppress
from hashlib import sha256
from random import choice
from typing import Literal

from msgspec import Struct

from crossboard.analysis.judgement import FAULTS, share_of
from crossboard.analysis.run import evaluation_of
from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.api.game import Game
from crossboard.api.game_node import GameNode
from crossboard.errors import CrossboardError
from crossboard.live.engine_config import EngineConfig
from crossboard.notation import Action, Side
from crossboard.search.problems import tsume_attacker
from crossboard.styles.starts import start_feen

_SEARCH = EngineConfig(nodes=200_000)
_BAD_GLYPHS = {fault.glyph for fault in FAULTS}

Verdict = Literal["right", "solved", "wrong", "other"]
"""The last is for a move that is good, but not the repertoire's."""


class Answer(Struct, frozen=True):
    verdict: Verdict
    reply: Action | None = None


class Exercise:
    """A game with moves from the usual start is a repertoire, and any other is a puzzle. The moves
    that count as known are those of the game that are not marked as bad, or else EPD's best."""

    def __init__(self, game: Game, side: Side | None = None) -> None:
        self.game, self.start = game, game.board(0)
        styles = self.start.styles
        with suppress(CrossboardError):
            self.is_repertoire = False
            self.is_repertoire = self.start.feen() == start_feen(*styles)
        self.side: Side = side if side and self.is_repertoire else self.start.turn
        moves = [move for move, _ in game.game_tree.main_line()[:20]] if self.is_repertoire else []
        facts = self.start.feen(), *(style.name for style in styles), self.side, *moves
        self.id = sha256(" ".join(facts).encode()).hexdigest()[:24]
        """The same wherever its file goes."""

    def can_be_solved(self) -> bool:
        if self.is_repertoire:
            return bool(self.game.game_tree.length > (self.side != self.start.turn))
        return not self.start.outcome()

    def board_after(self, moves: list[str]) -> Board:
        board = self.start.copy()
        for move in moves:
            board.push(board._base.resolve(move))
        return board

    def best(self, engine: Engine, board: Board) -> Action | None:
        known = self._known(board) or evaluation_of(engine, _SEARCH, board).moves
        return known[0] if known else None

    def reply(self, board: Board, failed: list[str]) -> Action | None:
        """A known move of the other side's. The line that was last `failed` comes again."""
        moves = [each.action for each in self._next_nodes(board)]
        played = list(map(str, board.moves))
        again = [each for each in moves if failed[: board.ply + 1] == [*played, str(each)]]
        if again or not (moves and self.is_repertoire):
            return next(iter(again or moves), None)
        return choice(moves)

    def answer(self, engine: Engine, before: Board, move: Action, failed: list[str]) -> Answer:
        after, known = before.copy(), self._known(before)
        after.push(move)
        if (outcome := after.outcome()) and outcome.winner == self.side:
            return Answer("solved")
        if move not in known and not self._is_as_good(engine, before, move, after):
            return Answer("wrong")
        if move not in known and self.is_repertoire:
            return Answer("other")
        if reply := self.reply(after, failed):
            after.push(reply)
            if self._known(after) or not self._goes_on(engine, after):
                return Answer("right" if self._known(after) else "solved", reply)
            return Answer("right", reply)
        if self._goes_on(engine, after):
            return Answer("right", self.best(engine, after))
        return Answer("solved")

    def _goes_on(self, engine: Engine, board: Board) -> bool:
        """A short mate is played to its end, and so is any of a tsume problem."""
        if self.is_repertoire or board.outcome():
            return False
        mate = self._mate(engine, board)
        return mate is not None and (mate <= 3 or bool(tsume_attacker(board._base)))

    def _is_as_good(self, engine: Engine, before: Board, move: Action, after: Board) -> bool:
        if move in self._bad(before):
            return False
        if tsume_attacker(before._base):
            had, has = self._mate(engine, before), after.is_check() and self._mate(engine, after)
            return bool(has) and (had is None or (has or 0) < had)
        if (had := self._mate(engine, before)) and had <= 3:
            return self._mate(engine, after) is not None
        best = evaluation_of(engine, _SEARCH, before)
        for action in self._known(before)[:1]:
            known = before.copy()
            known.push(action)
            best = evaluation_of(engine, _SEARCH, known)
        loss = share_of(best, before) - share_of(evaluation_of(engine, _SEARCH, after), before)
        return loss < FAULTS[0].least_loss

    def _mate(self, engine: Engine, board: Board) -> int | None:
        """In how many more of its moves the solver mates."""
        mate = (evaluation_of(engine, _SEARCH, board).mate or 0) * (
            1 if self.side == "first" else -1
        )
        return mate if mate > 0 else None

    def _known(self, board: Board) -> list[Action]:
        good = [each for each in self._next_nodes(board) if _BAD_GLYPHS.isdisjoint(each.glyphs)]
        return [each.action for each in good if each.action] + self._in_epd(board, "bm")

    def _bad(self, board: Board) -> list[Action]:
        bad = [each for each in self._next_nodes(board) if _BAD_GLYPHS & set(each.glyphs)]
        return [each.action for each in bad if each.action] + self._in_epd(board, "am")

    def _next_nodes(self, board: Board) -> list[GameNode]:
        nodes = [self.game.root()]
        for move in board.moves:
            nodes = [each for node in nodes for each in node.variations if each.action == move]
        return [each for node in nodes for each in node.variations]

    def _in_epd(self, board: Board, code: str) -> list[Action]:
        operations, found = self.game.facts.get("epd"), []
        if not board.ply and isinstance(operations, dict):
            for text in str(operations.get(code, "")).replace(",", " ").split():
                with suppress(CrossboardError):
                    found.append(board.parse_move(text))
        return found
