"""One search of the server's, from `go` to its answer."""

import threading
from collections.abc import Callable

from msgspec.structs import astuple, replace

from crossboard.engines.built_in import wins_by_declaring, within
from crossboard.engines.messages import Go, Info
from crossboard.engines.protocols.uci import Uci, Words
from crossboard.notation import Action
from crossboard.rules import endings
from crossboard.rules.board import BaseBoard
from crossboard.search.opponent import Limit, Opponent, Variation
from crossboard.search.timing import budget

Send = Callable[[str], None]


class Search:
    """It runs in a thread, so that commands are heard meanwhile."""

    def __init__(
        self,
        opponent: Opponent,
        protocol: Uci,
        board: BaseBoard,
        go: Go,
        only: list[Action],
        lines: int,
        send: Send,
    ) -> None:
        self._opponent, self._protocol, self._send = opponent, protocol, send
        self._board, self._go, self._only, self._lines = board, go, only, lines
        self._turn = board.turn
        self._stop, self._may_answer = threading.Event(), threading.Event()
        self._timer: threading.Timer | None = None
        self._reported: list[Variation] = []
        self._limit = _limit_of(go)
        if not (go.is_infinite or go.is_pondering):
            self._may_answer.set()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def ponderhit(self, words: Words) -> None:
        """The clock starts now. Times that come with it replace those that `go` had."""
        if self._go.is_pondering and not self._may_answer.is_set():
            hit = self._protocol.read_go(words, self._turn)
            if hit.own or hit.limit.seconds is not None:
                self._limit = _limit_of(hit)
            self._go = replace(self._go, offers_draw=hit.offers_draw)
            self._may_answer.set()
            if self._limit.seconds is not None:
                self._timer = threading.Timer(self._limit.seconds, self._stop.set)
                self._timer.daemon = True
                self._timer.start()

    def finish(self, at_once: bool) -> None:
        if at_once or not self._may_answer.is_set() or self._limit == Limit():
            self._stop.set()
            self._may_answer.set()
        self._thread.join()
        if self._timer:
            self._timer.cancel()

    def _run(self) -> None:
        answer = self._protocol.no_move
        try:
            answer = self._answer()
        finally:
            self._may_answer.wait()
            self._send(answer)

    def _answer(self) -> str:
        go, board = self._go, self._board
        is_to_play = self._protocol.name == "usi" and not (go.limit.mate or go.is_infinite)
        if is_to_play and wins_by_declaring(board):
            return "bestmove win"
        limit = _limit_of(go)
        if go.is_infinite or go.is_pondering:
            limit = replace(limit, seconds=None)
        found: list[Variation] = []
        if self._only:
            found = self._opponent.search(
                board,
                limit,
                lines=self._lines,
                only=self._only if len(self._only) < len(board.legal_moves()) else (),
                on_progress=self._report,
                stop=self._stop,
            )
            self._report(found)
        elif not board.has_move():
            self._report_ending()
        best = self._info(found[0], 1) if found else None
        was_cut_short = bool(found) and not found[0].no_mate
        self._may_answer.wait()  # A draw may yet be offered with `ponderhit`.
        return self._protocol.write_answer(self._go, best, was_cut_short)

    def _report_ending(self) -> None:
        """No protocol has a score for a game that the side to move has won already."""
        outcome = endings.without_moves(self._board)
        if outcome and outcome.winner != self._turn:
            info = Info(points=0) if outcome.winner == "none" else Info(mate=0)
            self._send(self._protocol.write_info(info))

    def _report(self, variations: list[Variation]) -> None:
        if variations != self._reported:
            self._reported = list(variations)
            for rank, variation in enumerate(variations, 1):
                self._send(self._protocol.write_info(self._info(variation, rank)))

    def _info(self, variation: Variation, rank: int) -> Info:
        board, names = self._board.copy(), []
        for action in variation.moves:
            names.append(self._protocol.write_move(board, action))
            board.push(action)
        points, mate, depth = variation.points, variation.mate, variation.depth
        return Info(names, points, mate, False, rank, depth, variation.nodes, variation.seconds)


def _limit_of(go: Go) -> Limit:
    return within(go.limit, budget(*astuple(go.own))) if go.own else go.limit
