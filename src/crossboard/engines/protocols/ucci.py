"""UCCI 3.0: https://www.xqbase.com/protocol/cchess_ucci.htm"""

from typing import ClassVar

from crossboard.engines.messages import POINTS_TO_ACCEPT_A_DRAW, Go, Info, TimeLeft, whole_number
from crossboard.engines.protocols.uci import Uci, Words, count, fields
from crossboard.movetext import iccs
from crossboard.notation import Action, Side
from crossboard.rules.board import BaseBoard
from crossboard.search.opponent import Limit

_GO_WORDS = (
    "ponder draw infinite depth nodes time movestogo increment opptime oppmovestogo oppincrement "
    "movetime"
)
# A score is a bare number. By ElephantEye's custom a mate is this, less its plies.
_MATE = 10_000
_LEAST_MATE = 9_800
# A horse or a cannon is 100, and either is worth about three of our pawns.
_POINTS_IN_A_UNIT = 3


class Ucci(Uci):
    name = "ucci"
    game = "xiangqi"
    new_game = "setoption newgame"
    no_move = "nobestmove"
    message_word = "message"
    farewell = "bye"
    option_names: ClassVar[dict[str, str]] = {"Hash": "hashsize"}
    has_searchmoves = False
    counts_centipawns = False
    write_move = staticmethod(iccs.write)
    read_move = staticmethod(iccs.read)

    def write_position(self, board: BaseBoard) -> str:
        """An engine need not know `startpos`."""
        return f"fen {self._fen(board)}"

    def starts_anew_after(self, board: BaseBoard, action: Action) -> bool:
        return action.kind in ("capture", "pass")

    def write_setoption(self, name: str, value: str) -> str:
        return f"setoption {name} {value}".rstrip()

    def read_setoption(self, words: Words) -> tuple[str, str]:
        if words and words[0] != "name":
            return words[0], " ".join(words[1:])
        return super().read_setoption(words)

    def _naming(self, command: str, name: str) -> str:
        return f"{command} {name}"

    def write_go(self, go: Go, turn: Side) -> str:
        """It takes one kind of limit. The client sees to the others, with `stop`."""
        limit = go.limit
        if go.own:
            theirs = f" {self._clock('opp', go.other)}" if go.other else ""
            return f"go {self._clock('', go.own)}{theirs}"
        if limit.seconds is not None:
            return f"go time {max(self._units(limit.seconds), 1)} movestogo 1"
        if limit.nodes is not None:
            return f"go nodes {limit.nodes}"
        return f"go depth {limit.depth or 2 * (limit.mate or 0) + 4}"

    def _clock(self, prefix: str, clock: TimeLeft) -> str:
        left = f"{prefix}time {self._units(clock.left)}"
        if clock.moves_to_go:
            return f"{left} {prefix}movestogo {clock.moves_to_go}"
        return f"{left} {prefix}increment {self._units(clock.increment)}"

    def read_go(self, words: Words, turn: Side) -> Go:
        said, own = fields(words, _GO_WORDS.split()), None
        if (left := self._seconds(said, "time")) is not None:
            increment = self._seconds(said, "increment") or 0
            own = TimeLeft(left, increment, 0, count(said, "movestogo") or None)
        limit = Limit(self._seconds(said, "movetime"), count(said, "nodes"), count(said, "depth"))
        return Go(limit, own, None, (), "infinite" in said, "ponder" in said, "draw" in said)

    def write_info(self, info: Info) -> str:
        if not info.moves:
            return super().write_info(info)
        return (
            f"info time {int(info.seconds * 1000)} nodes {info.nodes}\n"
            f"info depth {info.depth} score {self._score(info)} pv {' '.join(info.moves)}"
        )

    def _score(self, info: Info) -> str:
        if info.mate is None:
            units = round((info.points or 0) / _POINTS_IN_A_UNIT)
            return str(max(min(units, _LEAST_MATE - 1), 1 - _LEAST_MATE))
        return str(_MATE + 1 - 2 * info.mate if info.mate > 0 else -_MATE - 2 * info.mate)

    def read_info(self, words: Words) -> Info:
        """At depth 0 ElephantEye lists its book's moves, with their weights in place of scores."""
        is_book = list(words[:3]) == ["depth", "0", "score"] and "pv" in words
        return Info() if is_book and not self.counts_centipawns else super().read_info(words)

    def _read_score(self, words: Words, info: Info) -> None:
        number = whole_number(words[0]) if words else None
        if number is None:
            super()._read_score(words, info)
        elif self.counts_centipawns:
            info.points = number
        elif _LEAST_MATE <= abs(number) < _MATE:
            info.mate = (_MATE - abs(number) + 1) // 2 * (1 if number > 0 else -1)
        else:
            info.points = number * _POINTS_IN_A_UNIT

    def read_answer(self, words: Words) -> list[str] | None:
        if words[0] == "nobestmove":
            return []
        if words[0] == "bestmove" and "resign" in words:
            return ["resign"]
        return super().read_answer(words)

    def write_answer(self, go: Go, best: Info | None, was_cut_short: bool) -> str:
        answer = super().write_answer(go, best, was_cut_short)
        if not (best and go.offers_draw):
            return answer
        accepts = best.mate < 0 if best.mate else (best.points or 0) <= POINTS_TO_ACCEPT_A_DRAW
        return answer + (" draw" if accepts else "")
