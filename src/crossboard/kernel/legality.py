"""Whether one move fits the rules. Whether it leaves the mover in check is for `make` to find."""

from crossboard.kernel import attacks, codes, moves
from crossboard.kernel.state import State


def resolve(state: State, written: int) -> int:
    """A written move with its true operator and promotion, or a negative reason. A pass fits."""
    operator, origin = moves.operator(written), moves.origin(written)
    target, becomes = moves.target(written), moves.becomes(written)
    if operator <= moves.EN_PASSANT or operator >= moves.GATED:
        piece = state.cells[origin]
        if not codes.is_of(piece, state.side):
            return moves.REFUSED
        if (
            becomes
            and state.has_gate(origin)
            and (operator >= moves.CASTLE or not state.tables.promotions[piece])
        ):
            return _gating(state, origin, target, becomes)
        if becomes and state.tables.flags[piece] & codes.PROMOTES_APART:
            return _promoting_step(state, origin, target, becomes)
        operator = operator_of(state, piece, origin, target)
        if operator < 0:
            return moves.REFUSED
        if operator == moves.EN_PASSANT and state.tables.flags[piece] & codes.PASSES_UNPROMOTED:
            return moves.BAD_PROMOTION if becomes else moves.pack(operator, origin, target, 0)
        if becomes or state.tables.promotions[piece]:
            becomes = _promotion(state, piece, origin, target, becomes)
            if becomes < 0 or (becomes and operator == moves.CASTLE):
                return moves.BAD_PROMOTION
    elif moves.is_drop(written):
        origin = codes.with_side(origin, state.side)
        if not may_drop(state, operator, origin, target):
            return moves.REFUSED
        if becomes:
            becomes = _among(state, state.tables.promotions[origin], becomes)
            if becomes < 0 or not state.tables.side_rules[state.side] & codes.DROPS_PROMOTED:
                return moves.BAD_PROMOTION
    elif operator == moves.STRIKE:
        is_struck = _is_prey(state, state.cells[target])
        if not (is_struck and attacks.is_attacked(state, target, state.side, codes.STRIKES)):
            return moves.REFUSED
    elif operator == moves.TRANSFORM:
        piece = state.cells[target]
        becomes = _among(state, state.tables.transforms[piece], becomes)
        if not codes.is_of(piece, state.side) or becomes < 0 or not may_transform(state, target):
            return moves.REFUSED
    return moves.pack(operator, origin, target, becomes)


def operator_of(state: State, piece: int, origin: int, target: int) -> int:
    """How the mover's piece gets from one square to another, or REFUSED."""
    victim = state.cells[target]
    if not victim:
        may_pass = state.tables.flags[piece] & codes.TAKES_EN_PASSANT
        if may_pass and attacks.takes_en_passant(state, piece, origin, target):
            return moves.EN_PASSANT
        if attacks.reaches(state, piece, origin, target, codes.MOVES):
            return moves.STEP
    elif _is_prey(state, victim) and attacks.reaches(state, piece, origin, target, codes.CAPTURES):
        return moves.CAPTURE
    return moves.CASTLE if _may_castle(state, origin, target) else moves.REFUSED


def may_promote(state: State, piece: int, origin: int, target: int) -> bool:
    zone = state.tables.promotion_zone[piece]
    return state.tables.zones[zone + target] != 0 or (
        state.tables.flags[piece] & codes.PROMOTES_ON_LEAVING != 0
        and state.tables.zones[zone + origin] != 0
    )


def may_decline(state: State, piece: int, target: int) -> bool:
    return (
        state.tables.flags[piece] & codes.MAY_DECLINE != 0
        and state.tables.zones[state.tables.mobile_zone[piece] + target] != 0
    )


def may_transform(state: State, square: int) -> bool:
    """Whether the mover's piece stands where it may, or may promote in a turn of its own."""
    piece = state.cells[square]
    return state.tables.zones[state.tables.transform_zone[piece] + square] != 0 or (
        state.tables.flags[piece] & codes.LAST_PROMOTES_ANYWHERE != 0
        and state.count_of(state.side, state.tables.kind[piece]) == 1
    )


def _promoting_step(state: State, origin: int, target: int, written: int) -> int:
    """A promotion in a turn of its own, with a move of the new piece that takes nothing."""
    becomes = _among(state, state.tables.transforms[state.cells[origin]], written)
    if (
        becomes < 0
        or state.cells[target]
        or not may_transform(state, origin)
        or not attacks.reaches(state, becomes, origin, target, codes.MOVES)
    ):
        return moves.BAD_PROMOTION
    return moves.pack(moves.STEP, origin, target, becomes)


def _gating(state: State, origin: int, target: int, written: int) -> int:
    """A move that lets a piece enter behind it. Castling with a piece entering on the rook's
    square is written as the rook onto its king."""
    piece, king = state.cells[origin], state.king_home(state.side)
    enters = _among(state, state.tables.gated[state.side], written)
    if (
        enters < 0
        or not state.cells[codes.hand_cell(state.side, enters)]
        or not state.tables.zones[state.tables.drop_zone[enters] + origin]
    ):
        return moves.BAD_PROMOTION
    operator = operator_of(state, piece, origin, target)
    is_by_rook = target == king and state.has_right(origin)
    if is_by_rook or operator == moves.CASTLE:
        step = 1 if origin + target > 2 * king else -1
        landing = state.castling_landing(king, step)
        is_onto_rook = state.tables.flags[state.cells[king]] & codes.CASTLES_ONTO_ROOK
        if is_by_rook and _may_castle(state, king, origin if is_onto_rook else landing):
            operator = moves.CASTLE
        if origin in (landing, landing - step):
            return moves.BAD_PROMOTION
    if not 0 <= operator <= moves.CASTLE or _promotion(state, piece, origin, target, 0):
        return moves.REFUSED
    return moves.pack(moves.GATED + operator, origin, target, enters)


def may_drop(state: State, operator: int, piece: int, target: int) -> bool:
    if (
        not state.tables.operators[state.side] >> operator & 1
        or not state.cells[codes.hand_cell(state.side, piece)]
        or not state.tables.drop_zone[piece]
        or not state.tables.zones[state.tables.drop_zone[piece] + target]
    ):
        return False
    other = state.cells[target]
    if other != 0 if operator == moves.DROP else not _is_prey(state, other):
        return False
    return not is_file_full(state, piece, codes.file_of(target))


def is_file_full(state: State, piece: int, file: int) -> bool:
    """Whether the file has all of this kind that a drop may put there."""
    if state.tables.flags[piece] & codes.LIMITED_ON_FILE:
        room = state.tables.file_limit[piece]
        for rank in range(state.tables.height):
            if state.tables.kind[state.cells[codes.cell(file, rank)]] == state.tables.kind[piece]:
                room -= 1
                if not room:
                    return True
    return False


def _promotion(state: State, piece: int, origin: int, target: int, written: int) -> int:
    """What the piece becomes: 0 for itself, or -1 if the rules forbid what is written."""
    index = state.tables.promotions[piece]
    if not index or not may_promote(state, piece, origin, target):
        return -1 if written else 0
    if written:
        spellings = state.tables.spellings[piece]
        return max(_among(state, index, written), _among(state, spellings, written))
    if state.tables.flags[piece] & codes.MAY_DECLINE:
        return 0 if may_decline(state, piece, target) else -1
    # A promotion that leaves no choice may go unwritten.
    return -1 if state.tables.lists[index + 1] else state.tables.lists[index]


def _among(state: State, index: int, written: int) -> int:
    """The piece of a list that is meant, in whichever case and with whatever suffix; or -1."""
    while state.tables.lists[index]:
        difference = state.tables.lists[index] ^ written
        if not difference & ~(codes.SECOND | codes.CARET | codes.FOREIGN):
            return state.tables.lists[index]
        index += 1
    return -1


def _may_castle(state: State, origin: int, target: int) -> bool:
    if (
        origin != state.cells[codes.KING_HOME + state.side]
        or not state.cells[codes.RIGHTS + state.side]
        or state.checked
        or codes.rank_of(origin) != codes.rank_of(target)
    ):
        return False
    step = 1 if target > origin else -1
    rook = origin + step
    while not state.cells[rook]:
        rook += step
    if not state.has_right(rook) or _is_prey(state, state.cells[rook]):
        return False
    landing = state.castling_landing(origin, step)
    if not state.tables.flags[state.cells[origin]] & codes.CASTLES_ONTO_ROOK:
        return target == landing and _is_safe_path(state, origin, target)
    low = min(origin, rook, landing, landing - step)
    high = max(origin, rook, landing, landing - step)
    for square in range(low, high + 1):
        if state.cells[square] and square != origin and square != rook:
            return False
    return target == rook and _is_safe_path(state, origin, landing)


def _is_safe_path(state: State, origin: int, target: int) -> bool:
    """Whether the king crosses no attacked square on its way along the rank."""
    king, step = state.cells[origin], 1 if target > origin else -1
    square = origin + step
    is_safe = True
    state.cells[origin] = 0
    while is_safe and (target - square) * step > 0:
        there, state.cells[square] = state.cells[square], king  # It may not face the other here.
        is_attacked = attacks.is_attacked(state, square, state.side ^ 1, codes.ATTACKS)
        state.cells[square] = there
        if is_attacked:
            is_safe = state.tables.rules != 0 and attacks.ignores_attacks(state, king, square)
        square += step
    state.cells[origin] = king
    return is_safe


def _is_prey(state: State, piece: int) -> bool:
    return codes.is_of(piece, state.side ^ 1) and not state.tables.flags[piece] & codes.NEVER_TAKEN
