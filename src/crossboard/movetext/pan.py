"""PAN, read against a board like any other notation."""

from crossboard.errors import NotationError
from crossboard.movetext.matching import legal, remembered
from crossboard.notation import Action
from crossboard.rules.board import BaseBoard


@remembered
def parse(text: str) -> Action | None:
    try:
        return Action.parse(text)
    except NotationError:
        return None


def read(board: BaseBoard, text: str) -> Action:
    return legal(board, Action.parse(text), text)


def write(board: BaseBoard, action: Action) -> str:
    return str(action)
