"""Whether a game can start from a position that somebody has typed."""

from crossboard.api.board import Board
from crossboard.errors import SetupError
from crossboard.movetext.fen import is_feen
from crossboard.notation import SIDES
from crossboard.styles.starts import starts_with_royal


def require_playable(board: Board, text: str) -> Board:
    """A FEEN may have a board of any size, but in a FEN another size is a slip. So is a missing
    royal piece, except the attacker's in a problem of shogi."""
    width, height = map(max, *(style.board for style in board.styles))
    for unit, has, needs in ("ranks", board.height, height), ("files", board.width, width):
        if has != needs and not is_feen(text):
            name = board.styles[0].title.lower()
            raise SetupError(f"the position has {has} {unit}, but {name} has {needs}")
    for number, (side, style) in enumerate(zip(SIDES, board.styles, strict=True)):
        royals = [rule.name for rule in style.pieces.values() if rule.royal]
        is_attacker = style.notation == "japanese" and board.royal_square(SIDES[1 - number])
        is_held = any(board.rule_of(each).royal and each.side == side for each in board.hands[side])
        if starts_with_royal(style, number) and not (
            board.royal_square(side) or is_attacker or is_held
        ):
            raise SetupError(f"{style.side_name(side)} has no {royals[0]}")
    if outcome := board.outcome():
        raise SetupError(f"no game can start there: {outcome.reason}")
    return board
