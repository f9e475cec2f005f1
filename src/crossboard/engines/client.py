"""Playing and analysing with another program."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from math import inf
from time import monotonic

from msgspec.structs import replace

from crossboard.engines.built_in import within
from crossboard.engines.connection import Connection
from crossboard.engines.folder import Folder
from crossboard.engines.greeting import connect
from crossboard.engines.messages import Choice, Go, Info, Result, TimeLeft
from crossboard.engines.protocols.uci import Uci
from crossboard.engines.transport import Transport
from crossboard.engines.variants import Styles
from crossboard.errors import CrossboardError, EngineError, quote
from crossboard.notation import Action
from crossboard.record.clock import Clock
from crossboard.rules.board import BaseBoard
from crossboard.search.opponent import Limit, Variation
from crossboard.search.timing import budget_for

_SECONDS_OVER = 0.1  # An engine that is this late is told to stop.
_SECONDS_BEFORE_THE_FLAG = 0.05  # One that is this near its flag is too.
# With no limit of time, the next depth may take this many times as long as all before it.
_GROWTH = 10
_HARMLESS = "engine-unsupported", "engine-option"
# A book's move has no score, contempt flatters each mover in turn, and a line that is held back
# for an interval may never be sent.
_FOR_ANALYSIS = {
    "OwnBook": "false",
    "BookDepth": "0",
    "UCI_AnalyseMode": "true",
    "Analysis Contempt": "Off",
    "PvInterval": "0",
}


class Client:
    """After any failure the engine's process is gone, and the next request starts another."""

    def __init__(
        self,
        open_transport: Callable[[], Transport],
        name: str,
        protocol: str | None = None,
        settings: Mapping[str, str] | None = None,
        timeout: float = 10,
        folder: Folder | None = None,
    ) -> None:
        self.name, self._open_transport, self._protocol = name, open_transport, protocol
        self._settings, self._timeout, self._folder = settings or {}, timeout, folder
        self._connection: Connection | None = None
        self._styles: Styles | None = None
        self._position: _Position | None = None
        self._connect()

    def prepare(self, board: BaseBoard) -> None:
        """Do now what would otherwise be done on the clock."""
        with self._talking(board):
            pass

    def new_game(self) -> None:
        self._styles = None

    def end_game(self, result: Result) -> None:
        if self._connection and self._connection.protocol.has_gameover:
            self._connection.end_game(result)
            self._styles = None

    def play(
        self, board: BaseBoard, limit: Limit, own: Clock | None, other: Clock | None
    ) -> Choice:
        with self._talking(board) as engine:
            go = Go(limit, TimeLeft.of(own) if own else None, TimeLeft.of(other) if other else None)
            if own and go.own and go.own.byoyomi and not engine.protocol.has_byoyomi:
                go = Go(within(limit, budget_for(own)))
            engine.set("MultiPV", None)
            text, variations = self._search(engine, board, go, own.time_to_flag() if own else inf)
            best = next(iter(variations), None)
            if text in ("resign", "win"):
                return Choice(None, best, resigns=text == "resign", declares=text == "win")
            action = _legal_move(engine, board, text)
            return Choice(action, next((v for v in variations if v.moves[0] == action), None))

    def analyse(
        self, board: BaseBoard, limit: Limit, lines: int, only: Collection[Action]
    ) -> list[Variation]:
        with self._talking(board, is_analysis=True) as engine:
            protocol = engine.protocol
            multipv = engine.options.find("MultiPV")
            if lines > 1 and not multipv:
                raise engine.error("gives one line only: it has no MultiPV", "engine-unsupported")
            engine.set("MultiPV", str(min(lines, (multipv and multipv.most) or lines)))
            names = tuple(protocol.write_move(board, each) for each in only)
            text, variations = self._search(engine, board, Go(limit, only=names), inf)
            if text not in ("resign", "win", ""):  # Its rules may end a game that ours do not.
                action = _legal_move(engine, board, text)
                variations = variations or [Variation([action], None, None, 0, 0, 0.0)]
            if only and any(each.moves[0] not in only for each in variations):
                raise engine.error("does not keep to the moves it is given", "engine-unsupported")
            return variations[:lines]

    def close(self, politely: bool = True) -> None:
        connection, self._connection, self._styles = self._connection, None, None
        if connection:
            connection.close(politely)

    def _connect(self) -> Connection:
        engine = connect(
            self._open_transport,
            self._protocol,
            self.name,
            self._timeout,
            lambda engine: engine.configure(self._settings, self._folder),
        )
        self._connection, self.name, self._protocol = engine, engine.name, engine.protocol.name
        return engine

    @contextmanager
    def _talking(self, board: BaseBoard, is_analysis: bool = False) -> Iterator[Connection]:
        engine = self._connection or self._connect()
        try:
            engine.skip_late_answer()
            if is_new_game := board.styles != self._styles:
                self._styles = None
                engine.end_game("draw")
            for name, value in _FOR_ANALYSIS.items():
                engine.prefer(name, value if is_analysis else None)
            if is_new_game:
                engine.begin_game(board.styles)
                self._styles = board.styles
            engine.require_size(board)
            yield engine
        except BaseException as error:
            if not (isinstance(error, EngineError) and error.code in _HARMLESS):
                self.close(politely=False)
            raise

    def _search(
        self, engine: Connection, board: BaseBoard, go: Go, time_to_flag: float
    ) -> tuple[str, list[Variation]]:
        protocol = engine.protocol
        if not (self._position and self._position.leads_to(board)):
            self._position = _Position(protocol, board)
        engine.send(self._position.command(board))
        if go.only and not protocol.has_searchmoves:
            names = (protocol.write_move(board, each) for each in board.legal_moves())
            engine.send(" ".join(["banmoves", *(name for name in names if name not in go.only)]))
        engine.send(protocol.write_go(go, board.turn))
        text, infos = _await_answer(engine, go.limit, time_to_flag)
        found = (_variation(protocol, board, infos[rank]) for rank in sorted(infos))
        # A search that ends within a depth may leave one move in two ranks.
        by_move: dict[Action, Variation] = {}
        for variation in filter(None, found):
            by_move.setdefault(variation.moves[0], variation)
        return text, list(by_move.values())


class _Position:
    """The `position` command for a game. It is kept, so that each move is named only once."""

    def __init__(self, protocol: Uci, board: BaseBoard) -> None:
        self._protocol, self._board = protocol, BaseBoard(board.setup, **board.options)
        self._start = protocol.write_position(self._board)
        self._names: list[str] = []

    def leads_to(self, board: BaseBoard) -> bool:
        ours = self._board
        is_same_start = board.setup is ours.setup and board.options == ours.options
        return is_same_start and board.played()[: ours.ply] == ours.played()

    def command(self, board: BaseBoard) -> str:
        protocol, ours = self._protocol, self._board
        for action in map(Action.parse, board.played(ours.ply)):
            if protocol.starts_anew_after(ours, action):
                ours.push(action)
                self._start, self._names = protocol.write_position(ours), []
            else:
                self._names.append(protocol.write_move(ours, action))
                ours.push(action)
        return " ".join(
            ["position", self._start, *(["moves"] if self._names else []), *self._names]
        )


def _await_answer(
    engine: Connection, limit: Limit, time_to_flag: float
) -> tuple[str, dict[int, Info]]:
    """An engine that passes a limit, or makes no progress, is told to stop. It must then answer."""
    start, infos, depth, nodes = monotonic(), dict[int, Info](), 0, 0
    in_time = max(time_to_flag - _SECONDS_BEFORE_THE_FLAG, time_to_flag / 2)
    seconds = min((inf if limit.seconds is None else limit.seconds) + _SECONDS_OVER, in_time)
    bare_score: Info | None = None
    deadline, has_stopped = start + (engine.timeout if seconds == inf else seconds), False
    while True:
        words = engine.receive(deadline)
        if words is None:
            if has_stopped:
                raise engine.timed_out("bestmove", monotonic() - start)
            engine.send("stop")
            deadline, has_stopped = monotonic() + engine.timeout, True
        elif words and (answer := engine.protocol.read_answer(words)) is not None:
            engine.was_stopped, best = has_stopped, infos.get(1, Info())
            if bare_score and not best.is_scored:
                infos[1] = replace(
                    bare_score, moves=best.moves if best.moves[:1] == answer else answer
                )
            return "".join(answer), infos
        elif words[:1] == ["info"]:
            info = engine.protocol.read_info(words[1:])
            has_progressed = info.depth > depth or info.nodes > nodes
            depth, nodes = max(depth, info.depth), max(nodes, info.nodes)
            info.nodes, info.seconds = nodes, info.seconds or monotonic() - start
            is_exact = info.is_scored and not info.is_bound
            if info.moves and info.rank <= 1000:
                if is_exact or not infos.get(info.rank, Info()).is_scored:
                    infos[info.rank] = info
            elif is_exact and info.rank == 1:  # Some engines send no line, or send it apart.
                bare_score = info
            if has_stopped:
                continue
            if nodes > 2 * (limit.nodes or inf) or depth > (limit.depth or inf):
                deadline = start
            elif has_progressed and seconds == inf:
                deadline = monotonic() + engine.timeout + _GROWTH * (monotonic() - start)


def _legal_move(engine: Connection, board: BaseBoard, text: str) -> Action:
    if not text:
        raise engine.error(f"finds no move in {board.feen()}", "engine-illegal-move")
    try:
        return engine.protocol.read_move(board, text)
    except CrossboardError as error:
        reason = f"plays {quote(text)}, which is not legal in {board.feen()}: {error.reason}"
        raise engine.error(reason, "engine-illegal-move") from None


def _variation(protocol: Uci, board: BaseBoard, info: Info) -> Variation | None:
    """As far as it is legal: engines take lines from tables that may have been overwritten."""
    board, actions = board.copy(), []
    for text in info.moves:
        try:
            actions.append(protocol.read_move(board, text))
        except CrossboardError:
            break
        board.push(actions[-1])
    if not actions:
        return None
    return Variation(actions, info.points, info.mate, info.depth, info.nodes, info.seconds)
