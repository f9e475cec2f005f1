"""USI, with Shogidokoro's extensions: http://hgm.nubati.net/usi.html"""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from crossboard.engines import positions
from crossboard.engines.messages import Go, Info, TimeLeft
from crossboard.engines.protocols.uci import Uci, Words, fields
from crossboard.movetext import usi
from crossboard.notation import Side
from crossboard.rules.board import BaseBoard
from crossboard.search.opponent import Limit

_LONGEST_MATE = 59


class Usi(Uci):
    name = "usi"
    game = "shogi"
    new_game = "usinewgame"
    no_move = "bestmove resign"
    position_word = "sfen"
    option_names: ClassVar[dict[str, str]] = {
        "Hash": "USI_Hash",
        "Ponder": "USI_Ponder",
        "MultiPV": "USI_MultiPV",
        "UCI_Variant": "USI_Variant",
    }
    clock_letters: ClassVar[dict[Side, str]] = {"first": "b", "second": "w"}
    has_byoyomi = True
    has_gameover = True
    has_movetime = False
    write_move = staticmethod(usi.write)
    read_move = staticmethod(usi.read)

    def _fen(self, board: BaseBoard) -> str:
        return positions.write(board)

    def write_go(self, go: Go, turn: Side) -> str:
        """`go mate` gives a time and not a length, and few engines have it, so a mate is looked
        for with a plain search."""
        limit = go.limit
        if limit.mate:
            limit = replace(limit, mate=None, depth=limit.depth or 2 * limit.mate + 4)
        return super().write_go(replace(go, limit=limit), turn)

    def _time_words(self, go: Go, turn: Side) -> Iterator[str]:
        """Some engines end at `movetime`, but all know byōyomi. None takes it with an increment."""
        own = go.own
        if not own and go.limit.seconds is not None and not self.has_movetime:
            own = TimeLeft(0, byoyomi=max(go.limit.seconds, 0.001) + self.byoyomi_margin)
        if own and (own.byoyomi or not own.increment):
            for key, clock in self._by_letter(own, go.other, turn):
                yield f"{key}time {self._units(clock.left)}"
            yield f"byoyomi {self._units(own.byoyomi)}"
            if own.moves_to_go:
                yield f"movestogo {own.moves_to_go}"
        elif own:
            clocks = _increment_first(own), _increment_first(go.other or own)
            yield from super()._time_words(Go(Limit(), *clocks), turn)
        else:
            yield from super()._time_words(go, turn)

    def read_go(self, words: Words, turn: Side) -> Go:
        if "mate" in words:
            seconds = self._seconds(fields(words, ["mate"]), "mate")
            return Go(Limit(seconds, mate=_LONGEST_MATE, by_checks=True))
        go = super().read_go(words, turn)
        return replace(go, own=go.own and replace(go.own, has_increment_first=True))

    def _score(self, info: Info) -> str:
        if info.mate is None:
            return super()._score(info)
        return f"mate {2 * info.mate - (info.mate > 0)}"

    def _read_score(self, words: Words, info: Info) -> None:
        """A mate is counted in plies, or has only its sign."""
        if list(words[:2]) in (["mate", "+"], ["mate", "-"]):
            words = ["mate", f"{words[1]}{max(len(info.moves), 1)}"]
        super()._read_score(words, info)
        if info.mate:
            info.mate = (abs(info.mate) + 1) // 2 * (1 if info.mate > 0 else -1)

    def write_answer(self, go: Go, best: Info | None, was_cut_short: bool) -> str:
        if not go.limit.mate:
            return super().write_answer(go, best, was_cut_short)
        if best and best.mate and best.mate > 0:
            return f"checkmate {' '.join(best.moves)}"
        return f"checkmate {'timeout' if was_cut_short else 'nomate'}"


def _increment_first(clock: TimeLeft) -> TimeLeft:
    """An engine may use its time and its increment on one move, so the two add up to what the
    clock shows. Half of that at least is told as time: with none, Fairy-Stockfish has no limit."""
    increment = min(clock.increment, clock.left / 2)
    return replace(clock, left=clock.left - increment, increment=increment)
