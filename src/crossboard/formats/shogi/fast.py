# cython: boundscheck=True, wraparound=True
"""Plainly written shōgi moves, played straight on the kernel. The board is 9×9."""

from collections.abc import Sequence

from crossboard.formats.shogi.starts import GLYPH_OF_KEY, KEY_OF_CODE
from crossboard.kernel import codes
from crossboard.kernel.machine import Machine
from crossboard.notation import Piece

CSA, KIF, USI = range(3)


def _code(key: str) -> int:
    return codes.piece_code(Piece.parse(key))


def _kif_words() -> dict[str, tuple[int, int]]:
    """What stands between a move's two squares: the piece that leaves, and that which arrives."""
    keys = {glyph: key for key, glyph in GLYPH_OF_KEY.items()}
    keys |= {"王": "K", "竜": "+R", "成香": "+L", "成桂": "+N", "成銀": "+S"}
    words = {name: (_code(key), _code(key)) for name, key in keys.items()}
    for name, key in keys.items():
        if f"+{key}" in GLYPH_OF_KEY:
            words[f"{name}不成"] = words[name]
            words[f"{name}成"] = _code(key), _code(f"+{key}")
    return words


_CSA_PIECES = {name: _code(key) for name, key in KEY_OF_CODE.items()}
_USI_PIECES = {key: _code(key) for key in GLYPH_OF_KEY}
_KIF_WORDS = _kif_words()
_KIF_RANKS = {name: rank for rank, name in enumerate("一二三四五六七八九", 1)}


def play(machine: Machine, moves: Sequence[str], notation: int) -> bool:
    """Whether all are legal. Each text must match the pattern that its format has for a run."""
    for text in moves:
        if notation == CSA:
            written = _csa(machine, text)
        elif notation == KIF:
            written = _kif(machine, text)
        else:
            written = _usi(machine, text)
        move = machine.mover.resolve(written) if written >= 0 else written
        if move < 0 or not machine.push(move):
            return False
    return True


def seconds_of(text: str) -> float:
    """A time like 12 or 1:02; no time is 0."""
    total = part = 0.0
    for character in text:
        if character == ":":
            total, part = (total + part) * 60, 0.0
        elif character != " ":
            part = part * 10 + (ord(character) - ord("0"))
    return total + part


def _cell(file: int, rank: int) -> int:
    return codes.CORNER + (9 - rank) * codes.ROW + 9 - file


def _numbered_cell(text: str, index: int) -> int:
    return _cell(ord(text[index]) - ord("0"), ord(text[index + 1]) - ord("0"))


def _lettered_cell(text: str, index: int) -> int:
    return _cell(ord(text[index]) - ord("0"), ord(text[index + 1]) - ord("a") + 1)


def _promoted(piece: int) -> int:
    return piece & ~codes.PREFIX | codes.PLUS


def _piece_on(machine: Machine, square: int) -> int:
    """As the first side's."""
    return machine.state.cells[square] & ~codes.SECOND


def _drop(piece: int, target: int) -> int:
    return codes.DROP << codes.OPERATOR | target << codes.TARGET | piece


def _movement(origin: int, target: int, becomes: int) -> int:
    return becomes << codes.BECOMES | target << codes.TARGET | origin


def _csa(machine: Machine, text: str) -> int:
    """+7776FU names the piece as it is afterwards."""
    arrives, target = _CSA_PIECES.get(text[5:], 0), _numbered_cell(text, 3)
    if not arrives or (text[0] == "-") != machine.state.side:
        return codes.REFUSED
    if text[1] == "0":
        return _drop(arrives, target)
    origin = _numbered_cell(text, 1)
    piece = _piece_on(machine, origin)
    if arrives != piece and arrives != _promoted(piece):
        return codes.REFUSED
    return _movement(origin, target, arrives * (arrives != piece))


def _kif(machine: Machine, text: str) -> int:
    """1 ７六歩(77), 2 同　歩(75) or 3 ５五角打."""
    number = index = 0
    while text[index] != " ":
        number = number * 10 + ord(text[index]) - ord("0")
        index += 1
    if number != machine.state.ply + 1:
        return codes.REFUSED
    if text[index + 1] != "同":
        target = _cell(ord(text[index + 1]) - ord("０"), _KIF_RANKS[text[index + 2]])
        index += 3
    elif number > 1:
        target = machine.state.move_at(number - 2) >> codes.TARGET & codes.FIELD
        index += 2 + (text[index + 2] == "\u3000")
    else:
        return codes.REFUSED
    is_drop = text[-1] == "打"
    leaves, arrives = _KIF_WORDS.get(text[index : -1 if is_drop else -4], (0, 0))
    if is_drop:
        return _drop(arrives, target) if leaves and leaves == arrives else codes.REFUSED
    origin = _numbered_cell(text, len(text) - 3)
    if not leaves or leaves != _piece_on(machine, origin):
        return codes.REFUSED
    return _movement(origin, target, arrives * (arrives != leaves))


def _usi(machine: Machine, text: str) -> int:
    """7g7f, 8h2b+ or P*5e."""
    target = _lettered_cell(text, 2)
    if text[1] == "*":
        return _drop(_USI_PIECES[text[0]], target)
    origin = _lettered_cell(text, 0)
    return _movement(origin, target, _promoted(_piece_on(machine, origin)) * (len(text) > 4))
