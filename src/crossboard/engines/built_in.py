"""The built-in opponent, behind the same methods as another program's client."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from crossboard.engines import options
from crossboard.engines.messages import Choice
from crossboard.notation import Action
from crossboard.record.clock import Clock
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.declaration import declare
from crossboard.search.opponent import Limit, Opponent, Variation
from crossboard.search.timing import budget_for


class BuiltIn:
    def __init__(self, settings: Mapping[str, str]) -> None:
        known = {option.name.lower(): option for option in options.BUILT_IN}
        values = {option: option.default for option in options.BUILT_IN}
        for name, value in settings.items():
            values[options.checked_setting("the built-in engine", known, name, value)] = value
        megabytes, level, seed = map(int, values.values())
        self._opponent = Opponent(megabytes, level, seed)
        self.name = "crossboard" + f" level {level}" * (str(level) != options.LEVEL.default)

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

    def close(self) -> None:
        """It has no process."""


def within(limit: Limit, seconds: float) -> Limit:
    return replace(limit, seconds=seconds if limit.seconds is None else min(limit.seconds, seconds))


def wins_by_declaring(board: BaseBoard) -> bool:
    may_declare = board.styles[board.turn == "second"].endings.declaration
    return may_declare and declare(board, 27).winner == board.turn
