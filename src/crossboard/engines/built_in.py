"""The built-in opponent, behind the same methods as another program's client."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from crossboard.engines import options
from crossboard.engines.messages import Choice, Result
from crossboard.errors import EngineError
from crossboard.notation import Action
from crossboard.record.clock import Clock
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.declaration import declare
from crossboard.search.levels import LEVELS
from crossboard.search.opponent import Limit, Opponent, Variation
from crossboard.search.timing import budget_for


class BuiltIn:
    def __init__(self, settings: Mapping[str, str]) -> None:
        name, known = "the built-in engine", options.Options(options.BUILT_IN)
        values = {option.name.lower(): option.default for option in options.BUILT_IN}
        for key, value in settings.items():
            options.check_value(name, option := known.require(name, key), value)
            values[option.name.lower()] = value
        self._opponent = new_opponent(values)
        level = self._opponent.level
        self.name = "crossboard" + (f" level {level}" if level != LEVELS[-1] else "")

    def prepare(self, board: BaseBoard) -> None:
        self._opponent.prepare(board)

    def new_game(self) -> None:
        self._opponent.new_game()

    def play(
        self, board: BaseBoard, limit: Limit, own: Clock | None, other: Clock | None
    ) -> Choice:
        if wins_by_declaring(board):
            return Choice(None, declares=True)
        best, *_ = self._opponent.search(board, within(limit, budget_for(own)) if own else limit)
        return Choice(best.moves[0], best)

    def analyse(
        self, board: BaseBoard, limit: Limit, lines: int, only: Collection[Action]
    ) -> list[Variation]:
        return self._opponent.search(board, limit, lines=lines, only=only)

    def end_game(self, result: Result) -> None:
        """It learns nothing from a game."""

    def close(self) -> None:
        """It has no process."""


def new_opponent(values: Mapping[str, str]) -> Opponent:
    """`values` has each of the built-in options, by its name in lower case."""
    megabytes, level, seed = (int(values[name]) for name in ("hash", "level", "seed"))
    try:
        return Opponent(megabytes, level, seed, int(values["threads"]), values["evalfile"])
    except MemoryError:
        reason = f"there is not enough memory for a Hash of {megabytes} MiB"
        raise EngineError(reason, "engine-option") from None


def within(limit: Limit, seconds: float) -> Limit:
    return replace(limit, seconds=seconds if limit.seconds is None else min(limit.seconds, seconds))


def wins_by_declaring(board: BaseBoard) -> bool:
    may_declare = board.styles[board.turn == "second"].endings.declaration
    return may_declare and declare(board, 27).winner == board.turn
