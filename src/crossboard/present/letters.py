"""A board as plain text in Latin letters: the terminal's empty board, with the pieces written in.

A program may print every position. Styling each square would take far longer, and a move changes
few ranks, so each is kept."""

import re
from functools import lru_cache

from crossboard.notation import Piece
from crossboard.notation.piece import EPIN
from crossboard.present import scenes
from crossboard.present.scenes import Styles
from crossboard.rules.board import BaseBoard
from crossboard.view import terminal
from crossboard.view.scene import Scene

_GAP_AND_PIECE = re.compile(rf"(\d*)({EPIN})")


def text_of(board: BaseBoard) -> str:
    ranks, hands, _ = board.feen().split(" ")
    styles, width, height = board.styles, board.width, board.height
    lines = _empty_lines(styles, width, height).copy()
    for row, text in enumerate(ranks.split("/")):
        lines[row] = _with_pieces(lines[row], len(str(height)) + 1, text, styles)
    return "\n".join(lines + _trays(styles, width, height, hands))


@lru_cache(maxsize=64)
def _empty_lines(styles: Styles, width: int, height: int) -> list[str]:
    """The ranks, and the line of the files' names."""
    scene = _without_pieces(styles, width, height, "/")
    return terminal.board_text(scene, letters=True).plain.split("\n")[: height + 1]


@lru_cache(maxsize=4096)
def _with_pieces(line: str, column: int, rank: str, styles: Styles) -> str:
    """The squares start at `column`. Each has two columns for its piece, and then a space."""
    for gap, token in _GAP_AND_PIECE.findall(rank):
        column += 3 * int(gap or 0)
        line = line[:column] + _letters(token, styles) + line[column + 2 :]
        column += 3
    return line


@lru_cache(maxsize=1024)
def _letters(token: str, styles: Styles) -> str:
    return terminal.piece_name(scenes.figure_of(Piece.parse(token), styles), letters=True).rjust(2)


@lru_cache(maxsize=1024)
def _trays(styles: Styles, width: int, height: int, hands: str) -> list[str]:
    scene = _without_pieces(styles, width, height, hands)
    lines = terminal.tray_lines(scene, flipped=False, letters=True)
    return ["".join(text for text, _ in line) for line in lines]


def _without_pieces(styles: Styles, width: int, height: int, hands: str) -> Scene:
    ranks = "/".join([str(width)] * height)
    return scenes.scene_from(width, height, f"{ranks} {hands} A/a", styles, ("", ""))
