"""Positions as `position fen` carries them: a FEN where the game has one, and else a FEEN."""

import re

from crossboard.engines.variants import Styles
from crossboard.errors import CrossboardError
from crossboard.limits import read_number
from crossboard.movetext import fen
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import prepare, start_feen


def usual_start(styles: Styles) -> BaseBoard:
    return BaseBoard(prepare(start_feen(*styles), *styles))


def is_usual_start(board: BaseBoard) -> bool:
    try:
        return not board.halfmove_clock and board.feen() == usual_start(board.styles).feen()
    except CrossboardError:  # The pair has no usual start.
        return False


def read(text: str, styles: Styles) -> BaseBoard:
    """A FEEN may be followed by a FEN's two counters."""
    if fen.is_feen(text):
        fields = text.split()
        fen.refuse_negative_counters(fields[3:])
        counters = [read_number(each) for each in fields[3:5] if each.isdecimal()]
        halfmove_clock, move_number = (*counters, 0, 0)[:2]
        return BaseBoard(prepare(" ".join(fields[:3]), *styles), halfmove_clock, move_number or 1)
    start = fen.read(text, *styles)
    setup = prepare(start.feen, *styles)
    return BaseBoard(setup, start.halfmove_clock, start.move_number, False, start.count_limit)


def write(board: BaseBoard) -> str:
    if fen.has_fen(board):
        return fen.write(board)
    return f"{board.feen()} {board.halfmove_clock} {board.move_number}"


def write_for_uci(board: BaseBoard) -> str:
    """Under UCI an SFEN becomes a FEN: hands in brackets, w for sente, and moves in pairs."""
    if not (fen.has_fen(board) and board.styles[0].fen == "shogi"):
        return write(board)
    placement, _, hands, *_ = fen.write(board).split()
    pocket = re.sub("([0-9]+)(.)", lambda run: int(run[1]) * run[2], hands)
    turn = "w" if board.turn == "first" else "b"
    return f"{placement}[{pocket}] {turn} - - 0 {(board.move_number + 1) // 2}"
