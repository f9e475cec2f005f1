"""The text of a game in CSA or KIF, as it grows. A run of moves is added while it is played."""

from crossboard.formats.shogi.clocks import figure
from crossboard.formats.shogi.starts import CODE_OF_KEY, GLYPH_OF_KEY
from crossboard.formats.text import one_line
from crossboard.kernel import numbering
from crossboard.kernel.machine import Machine
from crossboard.kernel.text import Text
from crossboard.kernel.tree import Tree
from crossboard.movetext.japanese import FULL_WIDTH, LONG_NAMES, NUMERALS, PASS
from crossboard.referee.walk import MOVE, Walk

_LONGEST_TIME = 999_999_999
_KIF_MOVE_COLUMNS = 13
_ROOM = 200  # No move's line needs so many bytes.


def _by_kind(names: dict[str, str]) -> list[bytes]:
    found = {numbering.kind_named(key): name for key, name in names.items()}
    return [found.get(kind, "").encode() for kind in range(numbering.KINDS)]


_CODES = _by_kind(CODE_OF_KEY)
_NAMES = _by_kind({key: LONG_NAMES.get(glyph, glyph) for key, glyph in GLYPH_OF_KEY.items()})
_SQUARES = [(f"{at // 10}".translate(FULL_WIDTH) + NUMERALS[at % 10]).encode() for at in range(100)]
_SAME, _PROMOTES, _DROP, _PASS = map(str.encode, ("同\u3000", "成", "打", PASS))


def safe_lines(text: str) -> list[str]:
    """A user's text as lines, none of which can end early."""
    for letter in text:
        if letter < " " or "\x7f" <= letter <= "\x9f" or letter in "\u2028\u2029":
            return ["\t".join(map(one_line, at.split("\t"))).rstrip() for at in text.split("\n")]
    return [text.rstrip()]


def marked(mark: str, texts: list[str]) -> str:
    """Whole lines that each start with the mark."""
    lines = ""
    for text in texts:
        for line in safe_lines(text):
            lines += f"{mark}{line}\n"
    return lines


def comments_by_node(mark: str, tree: Tree) -> dict[int, str]:
    nodes = {*tree.comments, *map(tree.parent, tree.openings)}
    return {node: marked(mark, tree.comments_after(node)) for node in nodes}


def kif_move(origin: int, target: int, kind: int, promotes: bool, last_target: int) -> str:
    """７六歩(77), from the terms of `numbering.last_move`."""
    text = Text()
    text.reserve(_ROOM)
    _put_kif_move(text, origin, target, kind, promotes, last_target)
    return text.take()


# These five need room to have been reserved, which is far quicker done once for a line.


def _put(text: Text, character: int) -> None:
    text.data[text.length] = character
    text.length += 1


def _put_all(text: Text, data: bytes) -> None:
    for byte in data:
        _put(text, byte)


def _put_digits(text: Text, number: int) -> None:
    if number > 9:
        _put_digits(text, number // 10)
    _put(text, ord("0") + number % 10)


def _put_kif_move(
    text: Text, origin: int, target: int, kind: int, promotes: bool, last_target: int
) -> None:
    if not target:
        _put_all(text, _PASS)
        return
    _put_all(text, _SAME if target == last_target else _SQUARES[target])
    _put_all(text, _NAMES[kind - promotes])
    if promotes:
        _put_all(text, _PROMOTES)
    if origin:
        _put(text, ord("("))
        _put_digits(text, origin)
        _put(text, ord(")"))
    else:
        _put_all(text, _DROP)


def _put_number(text: Text, number: int, width: int, filler: int) -> None:
    least = 10
    for _ in range(width - 1):
        if number < least:
            _put(text, filler)
        least *= 10
    _put_digits(text, number)


class Output:
    """`notes` has the lines that follow each node. `lost` names what there was no place for."""

    def __init__(self, tree: Tree, is_timed: bool) -> None:
        self.tree, self.is_timed, self.text = tree, is_timed, Text()
        self.notes: dict[int, str] = {}
        self.lost: set[str] = set()

    def add_moves(self, walk: Walk, machine: Machine) -> None:
        """Add the line in hand, up to its end or a move that cannot be played."""
        while walk.step() == MOVE and walk.is_playable:
            walk.play()
            self._add_last_move(machine, walk.node)
            self.add_notes(walk.node)

    def _add_last_move(self, machine: Machine, node: int) -> None:
        raise NotImplementedError

    def add(self, words: str) -> None:
        self.text.add_text(words)

    def add_notes(self, node: int) -> None:
        if self.notes and node in self.notes:
            self.add(self.notes[node])


class CsaOutput(Output):
    def __init__(self, tree: Tree, is_timed: bool) -> None:
        Output.__init__(self, tree, is_timed)
        self.has_fractions = self.has_pass = False

    def _add_last_move(self, machine: Machine, node: int) -> None:
        origin, target, kind, _promotes = numbering.last_move(machine)
        self.has_pass |= target == 0
        self.add_move(machine.state.side == 0, origin, target, kind)
        self.add_time(self.tree.seconds(node))

    def add_move(self, is_second: bool, origin: int, target: int, kind: int) -> None:
        self.text.reserve(_ROOM)
        _put(self.text, ord("-") if is_second else ord("+"))
        _put_number(self.text, 100 * origin + target, 4, ord("0"))
        _put_all(self.text, _CODES[kind])
        _put(self.text, ord("\n"))

    def add_time(self, seconds: float) -> None:
        whole = int(seconds) if 0 <= seconds <= _LONGEST_TIME else -1
        if whole != seconds and round(seconds, 3) != seconds:
            self.lost.add("fractions of milliseconds")
        if self.is_timed and whole == seconds:
            self.text.reserve(_ROOM)
            _put(self.text, ord("T"))
            _put_digits(self.text, whole)
            _put(self.text, ord("\n"))
        elif self.is_timed:
            written = figure(seconds)
            self.add(f"T{written}\n")
            self.has_fractions |= "." in written


class KifOutput(Output):
    def __init__(self, tree: Tree, is_timed: bool, first_number: int) -> None:
        Output.__init__(self, tree, is_timed)
        self.first_number = first_number
        # By a move's number, the seconds that its side has used so far in the current line.
        self.spent: dict[int, int] = {}

    def _add_last_move(self, machine: Machine, node: int) -> None:
        origin, target, kind, promotes = numbering.last_move(machine)
        number = self.first_number + machine.state.ply - 1
        start = self._start_line(number)
        _put_kif_move(self.text, origin, target, kind, promotes, numbering.target_before(machine))
        self._end_line(number, start, self.tree.seconds(node), self.tree.sibling(node) != 0)

    def add_line(self, number: int, words: str, seconds: float, has_fork: bool) -> None:
        """Of a move, or of an ending word."""
        start = self._start_line(number)
        self.add(words)
        self._end_line(number, start, seconds, has_fork)

    def _start_line(self, number: int) -> int:
        """Return where its words start."""
        self.text.reserve(_ROOM)
        _put_number(self.text, number, 4, ord(" "))
        _put(self.text, ord(" "))
        return self.text.length

    def _end_line(self, number: int, start: int, seconds: float, has_fork: bool) -> None:
        self.text.reserve(_ROOM)
        if self.is_timed:
            columns = 0
            for at in range(start, self.text.length):
                # A wide character takes two columns, and three bytes of which one is above 0xC0.
                columns += self.text.data[at] < 0xC0
            for _ in range(_KIF_MOVE_COLUMNS - columns):
                _put(self.text, ord(" "))
            self._add_time(number, seconds)
        if has_fork:
            _put(self.text, ord("+"))
        _put(self.text, ord("\n"))

    def _add_time(self, number: int, seconds: float) -> None:
        """( 0:05/00:01:12)"""
        whole = int(seconds) if seconds <= _LONGEST_TIME else _LONGEST_TIME
        if whole != seconds:
            self.lost.add("fractions of seconds" if whole + 1 > seconds else "times of decades")
        spent = self.spent.get(number - 2, 0) + whole
        self.spent[number] = spent
        self._put_part(ord("("), whole // 60, ord(" "))
        self._put_part(ord(":"), whole % 60, ord("0"))
        self._put_part(ord("/"), spent // 3600, ord("0"))
        self._put_part(ord(":"), spent // 60 % 60, ord("0"))
        self._put_part(ord(":"), spent % 60, ord("0"))
        _put(self.text, ord(")"))

    def _put_part(self, before: int, number: int, filler: int) -> None:
        _put(self.text, before)
        _put_number(self.text, number, 2, filler)
