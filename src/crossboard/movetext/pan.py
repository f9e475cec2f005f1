"""PAN, read against a board like any other notation."""

from crossboard.movetext.matching import legal
from crossboard.notation import Action
from crossboard.rules.board import Board


def read(board: Board, text: str) -> Action:
    return legal(board, Action.parse(text), text)


def write(board: Board, action: Action) -> str:
    return str(action)
