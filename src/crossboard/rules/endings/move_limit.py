"""The limit on plies with no capture, and the end of makruk's count."""

from crossboard.notation import Status
from crossboard.rules import no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.outcome import Outcome


def outcome(board: BaseBoard) -> Outcome | None:
    rule, plies = board.setup.pairing.move_limit, board.halfmove_clock
    if board.machine.history.limit and board.machine.history.deadline <= board.ply:
        return Outcome(*no_moves.drawn(board, Status.MOVE_LIMIT, "the count has run out"))
    is_automatic = plies >= (rule.automatic or plies + 1)
    if not is_automatic and plies < (rule.claim or plies + 1):
        return None
    pawns = any(piece.pawn for style in board.styles for piece in style.pieces.values())
    reason = f"{plies} plies have had no capture{' or pawn move' if pawns else ''}"
    return Outcome(*no_moves.drawn(board, Status.MOVE_LIMIT, reason), not is_automatic)
