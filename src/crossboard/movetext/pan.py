"""PAN, read against a board like any other notation."""

from crossboard.movetext.matching import legal
from crossboard.notation import Action
from crossboard.rules.board import BaseBoard


def read(board: BaseBoard, text: str) -> Action:
    return legal(board, Action.parse(text), text)


def write(board: BaseBoard, action: Action) -> str:
    return str(action)
