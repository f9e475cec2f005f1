"""A function from a board to a move, behind the same methods as another program's client."""

import os
import re
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from pkgutil import resolve_name
from runpy import run_path
from time import perf_counter

from crossboard.api.board import Board
from crossboard.engines.messages import Choice, Result
from crossboard.errors import CrossboardError, EngineError, kind_of
from crossboard.notation import Action
from crossboard.record.clock import Clock
from crossboard.rules.board import BaseBoard
from crossboard.search.results import Limit, Variation

Function = Callable[[Board], object]

_REFERENCE = re.compile(r"(.+\.py|[^\W\d][\w.]+):([^\W\d]\w*)")


def function_in(command: object) -> Function | None:
    """The command itself if it is one, or the one that `bot.py:choose` or `my.bot:choose` names."""
    if callable(command):
        return command
    match = _REFERENCE.fullmatch(command) if isinstance(command, str) else None
    if not match or os.path.exists(match[0]):  # noqa: PTH110, which never raises
        return None
    source, name = match.groups()
    # As when Python runs a file or a module, what lies beside it can be imported.
    if (folder := str(Path(source).absolute().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        found = run_path(source).get(name) if source.endswith(".py") else resolve_name(match[0])
    except Exception as error:
        raise EngineError(f"cannot start {command}: {_told(error)}", "engine-start") from error
    if not callable(found):
        raise EngineError(f"{source} has no function {name}", "engine-start")
    function: Function = found
    return function


class PythonPlayer:
    """It is told of no limit and cannot be stopped, but a clock runs while it thinks."""

    def __init__(self, function: Function) -> None:
        self._function, self.name = function, getattr(function, "__name__", type(function).__name__)

    def play(
        self, board: BaseBoard, limit: Limit, own: Clock | None, other: Clock | None
    ) -> Choice:
        action = self._ask(board)
        return Choice(action, resigns=action is None)

    def analyse(
        self, board: BaseBoard, limit: Limit, lines: int, only: Collection[Action]
    ) -> list[Variation]:
        if lines > 1 or only:
            raise EngineError(
                f"{self.name} gives only the move that it likes", "engine-unsupported"
            )
        began, action = perf_counter(), self._ask(board)
        return [Variation([action], None, None, 0, 0, perf_counter() - began)] if action else []

    def _ask(self, board: BaseBoard) -> Action | None:
        """It is given a copy, which it may play on."""
        try:
            move = self._function(Board._on(board.copy()))
        except Exception as error:
            raise EngineError(f"{self.name} raised {_told(error)}", "engine-crash") from error
        if move is None:
            return None
        move = getattr(move, "action", move)  # `push` and `pop` give a Move.
        if not isinstance(move, Action | str):
            raise EngineError(
                f"{self.name} gave {kind_of(move)}, not a move", "engine-illegal-move"
            )
        try:
            return Board._on(board.copy()).push(move).action
        except CrossboardError as error:
            raise EngineError(f"{self.name}: {error}", "engine-illegal-move") from None

    def prepare(self, board: BaseBoard) -> None:
        """It is taken to play any game."""

    def new_game(self) -> None:
        """Each board has its game's moves."""

    def end_game(self, result: Result) -> None:
        """It is not told."""

    def close(self) -> None:
        """It has no process."""


def _told(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
