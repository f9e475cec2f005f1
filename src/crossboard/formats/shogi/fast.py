# cython: boundscheck=True
"""Plainly written shōgi moves, played straight on the kernel.

Each function stops at the first thing that is not plain, which a careful reader then takes.
"""

from crossboard.formats.shogi.parsed import Step
from crossboard.formats.shogi.starts import KEY_OF_CODE, KEY_OF_GLYPH
from crossboard.kernel import lookup
from crossboard.kernel.machine import Machine
from crossboard.kernel.packed import PackedMoves
from crossboard.notation import SIDES
from crossboard.rules.board import BaseBoard

CSA, JAPANESE, USI = range(3)

_PIECES = {
    name: lookup.piece_named(key)
    for name, key in (KEY_OF_GLYPH | KEY_OF_CODE | {key: key for key in "PLNSGBR"}).items()
}


def play(board: BaseBoard, steps: list[Step], index: int, stop: int, notation: int) -> int:
    """Play `steps[index:stop]`, and return the index of the first that was not played."""
    machine, size = board.machine, board.width
    while index < stop and board.height == size:
        step = steps[index]
        if step.fault or (step.side is not None and step.side != SIDES[machine.state.side]):
            break
        if not _play(machine, step.text, size, notation):
            break
        index += 1
    return index


def set_times(packed: PackedMoves, steps: list[Step]) -> bool:
    """Whether any is more than zero."""
    is_timed = False
    for ply in range(len(steps)):
        packed.set_seconds(ply, steps[ply].seconds)
        is_timed |= packed.seconds_at(ply) > 0
    return is_timed


def _play(machine: Machine, text: str, size: int, notation: int) -> bool:
    if notation == JAPANESE:
        return _japanese(machine, text, size)
    if notation == CSA:
        return len(text) == 7 and text[0] in "+-" and _csa(machine, text, size)
    return (len(text) == 4 or (len(text) == 5 and text[4] == "+")) and _usi(machine, text, size)


def _at(text: str, index: int) -> str:
    return text[index] if index < len(text) else "\0"


def _place(text: str, index: int, zero: str, size: int) -> int:
    """The file or rank that a digit or a letter gives. Shōgi counts both from the far corner."""
    return size - (ord(_at(text, index)) - ord(zero))


def _csa(machine: Machine, text: str, size: int) -> bool:
    """+7776FU names the piece as it is afterwards."""
    arrives = _PIECES.get(text[5:], 0) if text[5] <= "Z" else 0
    to_file, to_rank = _place(text, 3, "0", size), _place(text, 4, "0", size)
    if text[1] == "0" and text[2] == "0":
        return lookup.play_drop(machine, arrives, to_file, to_rank)
    file, rank = _place(text, 1, "0", size), _place(text, 2, "0", size)
    piece = lookup.piece_on(machine, file, rank)
    return arrives in (piece, lookup.promoted(piece)) and lookup.play_between(
        machine, file, rank, to_file, to_rank, arrives * (arrives != piece)
    )


def _usi(machine: Machine, text: str, size: int) -> bool:
    """7g7f, 8h2b+ or P*5e."""
    to_file, to_rank = _place(text, 2, "0", size), _place(text, 3, "`", size)
    if text[1] == "*" and len(text) == 4 and text[0] <= "Z":
        return lookup.play_drop(machine, _PIECES.get(text[0], 0), to_file, to_rank)
    file, rank = _place(text, 0, "0", size), _place(text, 1, "`", size)
    becomes = lookup.promoted(lookup.piece_on(machine, file, rank)) * (len(text) > 4)
    return lookup.play_between(machine, file, rank, to_file, to_rank, becomes)


def _japanese(machine: Machine, text: str, size: int) -> bool:
    """７六歩(77), 同 歩成(75), ５五角打 or ▲５二金右上."""
    at = 1 if _at(text, 0) in "▲△☗☖" else 0
    if _at(text, at) == "同":
        target = lookup.last_target(machine)
        at += 2 if _at(text, at + 1) == " " else 1
    else:
        rank = "一二三四五六七八九".find(_at(text, at + 1)) + 1
        target = _place(text, at, "０", size), size - rank
        at += 2
    end = at + (2 if _at(text, at) == "成" else 1)
    piece = _PIECES.get(text[at:end], 0) if _at(text, at) > "Z" else 0
    if _at(text, end) == "打":
        return len(text) == end + 1 and lookup.play_drop(machine, piece, target[0], target[1])
    at, advance, edge = end, lookup.ANY, lookup.ANY
    if _at(text, at) in "左右直":
        edge = (text[at] == "右") - (text[at] == "左")
        advance = lookup.ANY if edge else 1
        at += 1
    if _at(text, at) in "上寄引" and edge:
        advance = (text[at] == "上") - (text[at] == "引")
        at += 1
    promotes = _at(text, at) == "成"
    if len(text) == at + promotes:
        return lookup.play_hinted(machine, piece, target, advance, edge, promotes)
    at += 2 if _at(text, at) == "不" and _at(text, at + 1) == "成" else promotes
    if len(text) != at + 4 or text[at] != "(" or text[at + 3] != ")":
        return False
    file, rank = _place(text, at + 1, "0", size), _place(text, at + 2, "0", size)
    return piece == lookup.piece_on(machine, file, rank) and lookup.play_between(
        machine, file, rank, target[0], target[1], lookup.promoted(piece) * promotes
    )
