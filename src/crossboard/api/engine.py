"""The built-in opponent, another program or a Python function, behind one interface."""

import os
import shlex
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self, cast

from crossboard.api.board import Board
from crossboard.api.match import Match, running_clocks
from crossboard.api.python_player import Function, PythonPlayer, function_in
from crossboard.engines.built_in import BuiltIn
from crossboard.engines.messages import Choice as Choice
from crossboard.engines.messages import Result
from crossboard.errors import EngineError, IllegalMoveError, require_type
from crossboard.notation import SIDES, Action, Side
from crossboard.notation.side import Winner
from crossboard.rules import endings
from crossboard.search.opponent import Limit
from crossboard.search.opponent import Variation as Variation

if TYPE_CHECKING:
    from crossboard.engines.client import Client

Command = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_USUAL_LIMIT = Limit(seconds=1.0)


class Engine:
    """Use it in a `with` block. Threads may share one, and then take turns."""

    def __init__(
        self,
        command: Command | Function | None = None,
        *,
        level: int | None = None,
        protocol: Literal["uci", "usi", "ucci"] | None = None,
        options: Mapping[str, str | int | bool] | None = None,
        timeout: float = 10,
    ) -> None:
        """With no `command` it is the built-in opponent, at a `level` from 1 to 10, or else 10. A
        function is given a board, and returns a move or None to resign. A program's `protocol` is
        found by asking it. `timeout` is how many seconds late an answer may be, and how long it
        may be silent while it loads."""
        require_type("options", options, Mapping | None, "a dictionary")
        _require_amount("timeout", timeout, int | float)
        if protocol not in (None, "uci", "usi", "ucci"):
            raise ValueError(f"a protocol is 'uci', 'usi' or 'ucci', not {protocol!r}")
        settings = {
            str(name): str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in (options or {}).items()
        }
        self._lock, self._is_closed = threading.Lock(), False
        self._player: BuiltIn | PythonPlayer | Client
        self._last_turn: tuple[Match, Side] | None = None
        if command is None:
            self._player = BuiltIn(settings | ({} if level is None else {"Level": str(level)}))
        elif level is not None:
            reason = "a level is for the built-in engine; another program has its own options"
            raise EngineError(reason, "engine-option")
        elif function := function_in(command):
            if settings or protocol:
                raise EngineError("a function has no options or protocol", "engine-option")
            self._player = PythonPlayer(function)
        else:
            from crossboard.engines import client, folder, transport

            words = _words(command)
            own = folder.Folder(words)
            start = partial(transport.Pipes, own.command, own.path)
            self._player = client.Client(start, shlex.join(words), protocol, settings, timeout, own)

    @property
    def name(self) -> str:
        """What it calls itself."""
        return self._player.name

    def play(
        self,
        position: Board | Match,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> Choice:
        """Choose a move, without playing it. It keeps to the first limit that it reaches, and to a
        match's clock; with neither, it takes a second."""
        require_type("position", position, Board | Match, "a Board or a Match")
        limit, own, other = _limit(seconds, nodes, depth), None, None
        board = (position.board if isinstance(position, Match) else position)._base
        if isinstance(position, Match):
            position._require_play()
            clocks = running_clocks(position, 0)
            own, other = (clocks.first, clocks.second)[:: -1 if board.turn == "second" else 1]
        if not board.has_move():
            outcome = endings.automatic(board)
            reason = outcome.reason if outcome else "there is no legal move"
            raise IllegalMoveError(f"the game is over: {reason}", "game-over")
        with self._in_use() as player:
            self._last_turn = (position, board.turn) if isinstance(position, Match) else None
            return player.play(board, limit or (Limit() if own else _USUAL_LIMIT), own, other)

    def analyse(
        self,
        board: Board,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        mate: int | None = None,
        lines: int = 1,
        only: Iterable[Action | str] = (),
    ) -> list[Variation]:
        """The best `lines` variations, best first; none if there is no legal move. `mate` looks
        for a mate in that many moves, and `only` limits the first move."""
        require_type("board", board, Board, "a Board")
        require_type("only", only, Iterable, "a list of moves")
        _require_amount("lines", lines, int)
        limit = _limit(seconds, nodes, depth, mate) or _USUAL_LIMIT
        texts = only.split() if isinstance(only, str) else map(str, only)
        actions = [board.parse_move(text) for text in texts]
        with self._in_use() as player:
            has_move = board._base.has_move()
            return player.analyse(board._base, limit, lines, actions) if has_move else []

    def new_game(self, board: Board | None = None) -> None:
        """Forget earlier searches. With a `board`, also get ready for its game now, rather than
        on the first move's time, and raise if the engine does not play it."""
        require_type("board", board, Board | None, "a Board")
        with self._in_use() as player:
            self._last_turn = None
            player.new_game()
            if board is not None:
                player.prepare(board._base)

    def end_game(self, winner: Winner | None, side: Side) -> None:
        """Tell it how the game has ended in which it had that side. For a match that it has moved
        in, its next use or `close` does so."""
        if winner not in (*SIDES, "none", None) or side not in SIDES:
            raise ValueError("a side is 'first' or 'second', and a winner is a side or 'none'")
        self._last_turn = None
        with self._in_use() as player:
            player.end_game(_result(winner, side))

    def close(self) -> None:
        """End the program, and any that it has started."""
        with self._lock:
            self._tell_result()
            self._is_closed = True
            self._player.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Engine {self.name}{', closed' if self._is_closed else ''}>"

    @contextmanager
    def _in_use(self) -> Iterator["BuiltIn | PythonPlayer | Client"]:
        with self._lock:
            if self._is_closed:
                raise EngineError(f"{self.name} has been closed", "engine-closed")
            self._tell_result()
            yield self._player

    def _tell_result(self) -> None:
        match, side = self._last_turn or (None, "first")
        if match and match.outcome:
            self._last_turn = None
            self._player.end_game(_result(match.outcome.winner, side))


def _result(winner: Winner | None, side: Side) -> Result:
    return "win" if winner == side else "lose" if winner in SIDES else "draw"


def _words(command: Command | Function) -> list[str]:
    """A text is split as a shell would split it, unless it names a file. No shell runs."""
    if isinstance(command, os.PathLike):
        return [str(Path(command).absolute())]
    require_type("command", command, str | list | tuple, "a command, or a list of its words")
    if not isinstance(command, str):
        words = list(map(str, cast(Sequence[object], command)))
    elif os.sep in command and os.path.isfile(command):  # noqa: PTH113, which never raises
        words = [command]
    else:
        try:
            words = _split(command)
        except ValueError as error:
            raise EngineError(f"cannot start {command}: {error}", "engine-start") from None
    if not words or any("\0" in word for word in words):
        raise EngineError(f"{command!r} is not a command", "engine-start")
    return words


def _split(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":  # There a backslash is part of a path.
        lexer.escape = ""
    return list(lexer)


def _limit(
    seconds: float | None, nodes: int | None, depth: int | None, mate: int | None = None
) -> Limit | None:
    if seconds is not None:
        _require_amount("seconds", seconds, int | float)
    for name, count in ("nodes", nodes), ("depth", depth), ("mate", mate):
        if count is not None:
            _require_amount(name, count, int)
    limit = Limit(seconds, nodes, depth, mate)
    return None if limit == Limit() else limit


def _require_amount(name: str, value: float, kind: object) -> None:
    require_type(name, value, kind, "a whole number" if kind is int else "a number")
    if not 0 < value < 2**62:
        raise ValueError(f"{name} must be above 0, and finite; it is {value!r}")
