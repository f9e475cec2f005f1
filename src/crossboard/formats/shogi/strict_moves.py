# cython: boundscheck=True
"""Plainly written shōgi moves, played straight on the kernel.

Each function stops at the first thing that is not plain, which a careful reader then takes.
"""

from array import array

from crossboard.formats.shogi import scan
from crossboard.formats.shogi.scan import Step
from crossboard.formats.shogi.starts import KEY_OF_CODE, KEY_OF_GLYPH
from crossboard.kernel import lookup
from crossboard.kernel.machine import Machine
from crossboard.kernel.tree import Tree
from crossboard.rules.board import BaseBoard

CSA, JAPANESE, USI = range(3)

_SLOTS = 1 << 16


def _slot(first: str, second: str) -> int:
    """Where `_PIECES` has a name of two capitals, which is below any kana or kanji."""
    return ord(first) * 128 + ord(second) if "A" <= first <= "Z" and "A" <= second <= "Z" else 0


def _pieces() -> "array[int]":
    """By a name's slot: a dictionary would need a string made for each move."""
    table = array("H", bytes(2 * _SLOTS))
    for name, key in (KEY_OF_GLYPH | {key: key for key in "PLNSGBR"}).items():
        if len(name) == 1:
            table[ord(name)] = lookup.piece_named(key)
    for name, key in KEY_OF_CODE.items():
        table[_slot(name[0], name[1])] = lookup.piece_named(key)
    return table


_PIECES = _pieces()


def play(
    board: BaseBoard, tree: Tree, node: int, steps: list[Step], start: int, notation: int
) -> bool:
    """Play the steps from `start` on, and add them after the node. Returns whether any was."""
    machine, size, height, index = board.machine, board.width, board.height, start
    is_japanese, is_csa = notation == JAPANESE, notation == CSA
    while index < len(steps) and height == size:
        step = steps[index]
        if step.fault or step.mover not in (scan.UNMARKED, machine.state.side):
            break
        if is_japanese:
            is_played = _japanese(machine, step, size)
        else:
            is_played = _csa(machine, step, size) if is_csa else _usi(machine, step, size)
        if not is_played:
            break
        node, index = tree.add_played(node, machine, step.seconds), index + 1
    return index > start


def _at(step: Step, index: int) -> str:
    return step.within[step.start + index] if step.start + index < step.end else "\0"


def _place(step: Step, index: int, zero: str, size: int) -> int:
    """The file or rank that a digit or a letter gives. Shōgi counts both from the far corner."""
    return size - (ord(_at(step, index)) - ord(zero))


def _csa(machine: Machine, step: Step, size: int) -> bool:
    """+7776FU names the piece as it is afterwards."""
    if step.end - step.start != 7 or _at(step, 0) not in "+-":
        return False
    arrives = _PIECES[_slot(_at(step, 5), _at(step, 6))]
    to_file, to_rank = _place(step, 3, "0", size), _place(step, 4, "0", size)
    if _at(step, 1) == "0" and _at(step, 2) == "0":
        return lookup.play_drop(machine, arrives, to_file, to_rank)
    file, rank = _place(step, 1, "0", size), _place(step, 2, "0", size)
    piece = lookup.piece_on(machine, file, rank)
    return arrives in (piece, lookup.promoted(piece)) and lookup.play_between(
        machine, file, rank, to_file, to_rank, arrives * (arrives != piece)
    )


def _usi(machine: Machine, step: Step, size: int) -> bool:
    """7g7f, 8h2b+ or P*5e."""
    promotes = _at(step, 4) == "+"
    if step.end - step.start != 4 + promotes:
        return False
    to_file, to_rank = _place(step, 2, "0", size), _place(step, 3, "`", size)
    if _at(step, 1) == "*" and not promotes and _at(step, 0) <= "Z":
        return lookup.play_drop(machine, _PIECES[ord(_at(step, 0))], to_file, to_rank)
    file, rank = _place(step, 0, "0", size), _place(step, 1, "`", size)
    becomes = lookup.promoted(lookup.piece_on(machine, file, rank)) * promotes
    return lookup.play_between(machine, file, rank, to_file, to_rank, becomes)


def _japanese(machine: Machine, step: Step, size: int) -> bool:
    """７六歩(77), 同 歩成(75), ５五角打 or ▲５二金右上."""
    length, at = step.end - step.start, 1 if _at(step, 0) in "▲△☗☖" else 0
    if _at(step, at) == "同":
        target = lookup.last_target(machine)
        at += 2 if _at(step, at + 1) in " \u3000" else 1
    else:
        target = _place(step, at, "０", size), size - _numeral(_at(step, at + 1))
        at += 2
    if _at(step, at) == "成" and _at(step, at + 1) in "香桂銀":
        piece, at = lookup.promoted(_piece(_at(step, at + 1))), at + 2
    else:
        piece, at = _piece(_at(step, at)), at + 1
    if _at(step, at) == "打":
        return length == at + 1 and lookup.play_drop(machine, piece, target[0], target[1])
    advance = edge = lookup.ANY
    if _at(step, at) in "左右直":
        edge = (_at(step, at) == "右") - (_at(step, at) == "左")
        advance = lookup.ANY if edge else 1
        at += 1
    if _at(step, at) in "上寄引" and edge:
        advance = (_at(step, at) == "上") - (_at(step, at) == "引")
        at += 1
    promotes = _at(step, at) == "成"
    if length == at + promotes:
        return lookup.play_hinted(machine, piece, target, advance, edge, promotes)
    at += 2 if _at(step, at) == "不" and _at(step, at + 1) == "成" else promotes
    if length != at + 4 or _at(step, at) != "(" or _at(step, at + 3) != ")":
        return False
    file, rank = _place(step, at + 1, "0", size), _place(step, at + 2, "0", size)
    return piece == lookup.piece_on(machine, file, rank) and lookup.play_between(
        machine, file, rank, target[0], target[1], lookup.promoted(piece) * promotes
    )


def _piece(glyph: str) -> int:
    return _PIECES[ord(glyph)] if "ぁ" <= glyph <= "\uffff" else 0


def _numeral(glyph: str) -> int:
    """0 if it is none."""
    value = 9
    for numeral in "九八七六五四三二一":
        if numeral == glyph:
            break
        value -= 1
    return value
