"""A game as XQF, CCBridge and DhtmlXQ all keep it: pieces on points, and a tree of moves."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from crossboard.errors import CrossboardError, RecordError, SetupError
from crossboard.limits import check_plies
from crossboard.notation import Side
from crossboard.notation.side import Winner

ARMIES = "RNBAKABNRCCPPPPPrnbakabnrccppppp"
"""The order in which XQF and DhtmlXQ list the pieces, in FEN's letters."""
TO_FEN = str.maketrans("GEHSgehs", "KBNPkbnp", "+-^")
"""From a piece as FEEN writes it."""
OFF_BOARD = "??"
WINNERS: dict[int, Winner] = {1: "first", 2: "second", 3: "none"}
"""By their numbers in XQF and CCBridge."""


class Step(Struct, eq=False):
    """A move in ICCS. Of the `replies`, the first goes on with the line."""

    move: str = ""
    place: int = 0
    comment: str = ""
    replies: list["Step"] = []


class ParsedGame(Struct):
    """Each place is a line of a text, or the offset of a byte if the game `is_binary`."""

    place: int
    is_binary: bool
    pieces: dict[str, str] = {}
    turn: Side | None = None
    """Who the file says is to move, if it does."""
    move_number: int = 1
    tags: dict[str, str] = {}
    winner: Winner | None = None
    root: Step = field(default_factory=Step)
    doubts: list[tuple[int, str]] = []
    fault: CrossboardError | None = None
    """Why the file has no more of the game."""


def point(file: int, rank: int) -> str:
    """In ICCS, which counts from Red's left corner."""
    return f"{'abcdefghi'[file]}{rank}" if 0 <= file < 9 and 0 <= rank < 10 else OFF_BOARD


def placed(points: Iterable[str]) -> dict[str, str]:
    """The pieces, from where each of `ARMIES` stands."""
    pieces: dict[str, str] = {}
    for at, letter in zip(points, ARMIES, strict=True):
        if at in pieces:
            raise SetupError(f"the position has two pieces on {at}", ply=0)
        if at != OFF_BOARD:
            pieces[at] = letter
    return pieces


def at_byte(error: CrossboardError, offset: int) -> CrossboardError:
    error.args = (f"byte {offset}: {error}",)
    return error


class Cursor:
    """Reads on through a game's bytes. `base` is their offset in the file."""

    def __init__(self, data: bytes, base: int) -> None:
        self._data, self._base, self._at = data, base, 0

    @property
    def offset(self) -> int:
        return self._base + self._at

    def take(self, size: int, what: str) -> bytes:
        left = len(self._data) - self._at
        if not 0 <= size <= left:
            reason = f"{what} takes {size:,} bytes, and {left:,} are left"
            raise at_byte(RecordError(f"the game is cut short or damaged: {reason}"), self.offset)
        self._at += size
        return self._data[self._at - size : self._at]

    def number(self, what: str) -> int:
        return int.from_bytes(self.take(4, what), "little")

    def rest(self) -> bytes:
        return self._data[self._at :]


def grow_tree(game: ParsedGame, nodes: Iterator[tuple[Step, bool, bool]]) -> None:
    """From endless `nodes`, each with whether a reply and an alternative are to come. Both binary
    formats list a move, then all that follows it, then its next alternative."""
    try:
        game.root, has_reply, _ = next(nodes)
        waiting, count = [game.root] if has_reply else [], 0
        while waiting:
            check_plies(count := count + 1)
            step, has_reply, has_alternative = next(nodes)
            (waiting[-1] if has_alternative else waiting.pop()).replies.append(step)
            waiting += [step] if has_reply else []
    except RecordError as error:
        game.fault = error
