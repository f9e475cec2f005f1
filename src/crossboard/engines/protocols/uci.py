"""UCI, after Stefan Meyer-Kahlen's "Description of the universal chess interface".

USI and UCCI were made from it, so their classes say only where they differ.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import ClassVar

from crossboard.engines import moves, positions
from crossboard.engines.messages import Go, Info, Option, TimeLeft, whole_number
from crossboard.notation import Action, Side
from crossboard.rules.board import BaseBoard
from crossboard.search.opponent import Limit

Words = Sequence[str]

_GO_WORDS = (
    "searchmoves ponder wtime btime winc binc byoyomi movestogo depth nodes mate movetime infinite"
)
_INFO_WORDS = (
    "depth seldepth time nodes pv multipv score lowerbound upperbound currmove currmovenumber "
    "hashfull nps tbhits sbhits cpuload refutation currline wdl"
)


class Uci:
    name = "uci"
    """Also the first word that a client says."""
    game = "chess"
    """What an engine plays unless it is told otherwise."""
    new_game = "ucinewgame"
    no_move = "bestmove (none)"
    position_word = "fen"
    message_word = "string"
    farewell: str | None = None
    option_names: ClassVar[dict[str, str]] = {}
    """Its own names for UCI's options."""
    clock_letters: ClassVar[dict[Side, str]] = {"first": "w", "second": "b"}
    has_byoyomi = False
    has_searchmoves = True
    has_gameover = False
    """If so, an engine need not answer `isready` between `new_game` and `gameover`."""
    byoyomi_margin = 0.0
    """The seconds by which the engine answers before its byōyomi is up."""
    counts_milliseconds = True

    # Moves and positions

    write_move = staticmethod(moves.write)
    read_move = staticmethod(moves.read)

    def write_position(self, board: BaseBoard) -> str:
        if positions.is_usual_start(board):
            return "startpos"
        return f"{self.position_word} {self._fen(board)}"

    def _fen(self, board: BaseBoard) -> str:
        return positions.write_for_uci(board)

    def starts_anew_after(self, board: BaseBoard, action: Action) -> bool:
        """Whether an engine is told the position after this move, in place of the moves so far.
        Few take a pass that the rules do not have."""
        return action.kind == "pass" and not board.styles[board.turn == "second"].actions.pass_

    # Options

    def write_option(self, option: Option) -> str:
        words = [self._naming("option", option.name), "type", option.type]
        words += ["default", option.default] if option.type != "button" else []
        words += (
            ["min", str(option.least), "max", str(option.most)] if option.type == "spin" else []
        )
        return " ".join([*words, *(f"var {choice}" for choice in option.choices)])

    def read_option(self, words: Words) -> Option:
        """With or without the word `name`."""
        keys = "name", "type", "default", "min", "max", "var"
        parts = [(key, " ".join(rest)) for key, rest in _sections(["name", *words], keys)]
        said = dict(parts)
        least, most = (whole_number(said.get(key, "")) for key in ("min", "max"))
        choices = tuple(value for key, value in parts if key == "var")
        kind, default = said.get("type", ""), said.get("default", "")
        return Option(said["name"], kind, default, least, most, choices)

    def write_setoption(self, name: str, value: str) -> str:
        return self._naming("setoption", name) + (f" value {value}" if value else "")

    def read_setoption(self, words: Words) -> tuple[str, str]:
        name, _, value = " ".join(words).removeprefix("name ").partition(" value ")
        return name, value

    def _naming(self, command: str, name: str) -> str:
        return f"{command} name {name}"

    # Searches

    def write_go(self, go: Go, turn: Side) -> str:
        counts = ("depth", go.limit.depth), ("nodes", go.limit.nodes), ("mate", go.limit.mate)
        words = ["go", *self._time_words(go, turn)]
        words += [f"{key} {count}" for key, count in counts if count is not None]
        return " ".join(words + (["searchmoves", *go.only] if go.only else []))

    def _time_words(self, go: Go, turn: Side) -> Iterator[str]:
        if go.own:
            clocks = self._by_letter(go.own, go.other, turn)
            yield from (f"{key}time {self._units(clock.left)}" for key, clock in clocks)
            if any(clock.increment for _, clock in clocks):
                yield from (f"{key}inc {self._units(clock.increment)}" for key, clock in clocks)
            if go.own.moves_to_go:
                yield f"movestogo {go.own.moves_to_go}"
        if go.limit.seconds is not None:
            yield f"movetime {max(self._units(go.limit.seconds), 1)}"

    def _by_letter(
        self, own: TimeLeft, other: TimeLeft | None, turn: Side
    ) -> list[tuple[str, TimeLeft]]:
        letters = self.clock_letters.items()
        return [(letter, own if side == turn else other or own) for side, letter in letters]

    def read_go(self, words: Words, turn: Side) -> Go:
        said = fields(words, _GO_WORDS.split())
        letter, own = self.clock_letters[turn], None
        if f"{letter}time" in said or "byoyomi" in said:
            keys = f"{letter}time", f"{letter}inc", "byoyomi"
            left, increment, byoyomi = (self._seconds(said, key) or 0 for key in keys)
            own = TimeLeft(left, increment, byoyomi, count(said, "movestogo") or None)
        counts = (count(said, key) for key in ("nodes", "depth", "mate"))
        nodes, depth, mate = (None if each is None else max(each, 1) for each in counts)
        limit = Limit(self._seconds(said, "movetime"), nodes, depth, mate)
        only = tuple(said.get("searchmoves", ()))
        return Go(limit, own, None, only, "infinite" in said, "ponder" in said)

    def _units(self, seconds: float) -> int:
        return int(seconds * (1000 if self.counts_milliseconds else 1) + 1e-6)

    def _seconds(self, said: dict[str, list[str]], key: str) -> float | None:
        units = count(said, key)
        return None if units is None else units / (1000 if self.counts_milliseconds else 1)

    # Answers

    def write_info(self, info: Info) -> str:
        if not info.moves:
            return f"info depth 0 score {self._score(info)}"
        speed = int(info.nodes / max(info.seconds, 0.001))
        return (
            f"info depth {info.depth} multipv {info.rank} score {self._score(info)} "
            f"nodes {info.nodes} nps {speed} time {int(info.seconds * 1000)} "
            f"pv {' '.join(info.moves)}"
        )

    def _score(self, info: Info) -> str:
        return f"cp {info.points}" if info.mate is None else f"mate {info.mate}"

    def read_info(self, words: Words) -> Info:
        if self.message_word in words:
            words = words[: words.index(self.message_word)]
        said = fields(words, _INFO_WORDS.split())
        info = Info(said.get("pv", []), is_bound="lowerbound" in said or "upperbound" in said)
        info.rank = count(said, "multipv") or 1
        info.depth, info.nodes = count(said, "depth") or 0, count(said, "nodes") or 0
        info.seconds = (count(said, "time") or 0) / 1000
        self._read_score(said.get("score", []), info)
        return info

    def _read_score(self, words: Words, info: Info) -> None:
        match words:
            case ["cp", number, *_]:
                info.points = whole_number(number)
            case ["mate", number, *_]:
                info.mate = whole_number(number)

    def write_answer(self, go: Go, best: Info | None, was_cut_short: bool) -> str:
        if best is None:
            return self.no_move
        return f"bestmove {' ponder '.join(best.moves[:2])}"

    def read_answer(self, words: Words) -> list[str] | None:
        """The moves, or `resign` or `win`, in a line that ends a search; None for other lines."""
        if words[0] != "bestmove":
            return None
        return [word for word in words[1:2] if word not in ("(none)", "none", "NULL")]


def _sections(words: Words, keys: Collection[str]) -> list[tuple[str, list[str]]]:
    sections: list[tuple[str, list[str]]] = []
    for word in words:
        if word in keys:
            sections.append((word, []))
        elif sections:
            sections[-1][1].append(word)
    return sections


def fields(words: Words, keys: Collection[str]) -> dict[str, list[str]]:
    """The words that follow each key. Those before the first are ignored, as the protocols ask."""
    return dict(_sections(words, keys))


def count(said: dict[str, list[str]], key: str) -> int | None:
    """A clock that has run out may be given as negative, which is 0 here."""
    number = whole_number(said[key][0].partition(".")[0]) if said.get(key) else None
    return None if number is None else max(number, 0)
