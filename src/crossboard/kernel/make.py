"""Setting a position up, and making and undoing moves that are known to fit their pieces."""

from crossboard.kernel import attacks, codes, moves, zobrist
from crossboard.kernel.diagram import Diagram
from crossboard.kernel.state import State


def set_up(state: State, diagram: Diagram) -> bool:
    """Whether play can start there: each piece is known, no side has too many royal ones, and
    the side that waits is not in check. If not, the position is only fit to be written."""
    tables, side = diagram.tables, diagram.side
    state.clear(tables)
    state.side, state.letters[0], state.letters[1] = side, diagram.letters[0], diagram.letters[1]
    state.board_key = zobrist.board_size(tables.width, tables.height)
    if side:
        state.board_key ^= zobrist.second_to_move()
    is_lawful = _place_all(state, diagram)
    for at, count in diagram.hands.items():
        holder, piece = (at - codes.HANDS) // codes.PIECES, (at - codes.HANDS) % codes.PIECES
        state.top = 1  # a setup is never undone
        _hold(state, holder, piece, count)
        is_lawful &= tables.kind[piece] != 0
    for each in range(2):
        is_lawful &= _count_army(state, each)
        state.cells[codes.KING_HOME + each] = state.cells[codes.ROYAL_SQUARE + each]
        if tables.side_rules[each] & (codes.SEVERAL_ROYALS | codes.KING_IS_NOT_ROYAL):
            state.cells[codes.KING_HOME + each] = _castling_king(state, each)
        _grant_rights(state, each)
        if tables.side_rules[each] & codes.HAS_GATES and _may_gate(state, each):
            _open_gates(state, each)
        if tables.side_rules[each] & codes.COUNTS_CHECKS:
            _key_checks(state, each, state.checks_given(each))
    if tables.rules & codes.SEVERAL_ROYALS:
        _find_royals(state)
    if tables.rules & codes.HAS_BIKJANG:
        state.cells[codes.FACING] = attacks.are_facing(state)
    state.checked = attacks.in_check(state, side)
    _find_en_passant(state)
    return is_lawful and not attacks.in_check(state, side ^ 1)


def _place_all(state: State, diagram: Diagram) -> bool:
    """Whether each piece is known. Every square is written to the army's next slot, and only a
    piece takes it, so no branch is mispredicted."""
    first, second, unknown = codes.army_start(0), codes.army_start(1), 0
    for rank in range(diagram.height):
        for file in range(diagram.width):
            square = codes.cell(file, rank)
            piece = state.cells[square] = diagram.grid[codes.place(file, rank, diagram.height)]
            state.cells[first] = state.cells[second] = square
            first += (piece != 0) - codes.side_of(piece)
            second += codes.side_of(piece)
            unknown |= (piece != 0) & (state.tables.kind[piece] == 0)
            if state.tables.flags[piece] & codes.ROYAL:
                state.cells[codes.ROYAL_SQUARE + codes.side_of(piece)] = square
    state.cells[codes.ARMY_END], state.cells[codes.ARMY_END + 1] = first, second
    return not unknown


def _count_army(state: State, side: int) -> bool:
    """Add the side's pieces to the running totals, and say whether it may have its royal ones."""
    royals = state.royals_in_hand(side) if state.tables.rules else 0
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        square = state.cells[slot]
        state.cells[codes.SLOTS + square] = slot
        _count(state, square, state.cells[square], 1)
        royals += state.tables.flags[state.cells[square]] & codes.ROYAL
    return royals <= 1 or state.tables.side_rules[side] & codes.SEVERAL_ROYALS != 0


def _find_en_passant(state: State) -> None:
    enemy = state.side ^ 1
    for slot in range(codes.army_start(enemy), state.cells[codes.ARMY_END + enemy]):
        pawn = state.cells[slot]
        if not state.tables.flags[state.cells[pawn]] & codes.JUST_PASSED:
            continue
        for aside in range(-1, 2):
            square = pawn + codes.forward(state.side) + aside
            if attacks.passed_by(state, square) == pawn and _may_take_en_passant(state, square):
                state.passant_key ^= zobrist.en_passant(pawn)
                state.passant, state.passed = state.passant or pawn, state.passed or square
                break


def _castling_king(state: State, side: int) -> int:
    """Of the side's pieces that could be it, a marked one comes first."""
    found = 0
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        flags = state.tables.flags[state.cells[state.cells[slot]]]
        if flags & codes.KING_MARK or (flags & codes.CASTLES and not found):
            found = state.cells[slot]
    return found


def _grant_rights(state: State, side: int) -> None:
    """A marked rook has a right if its king could ever castle with it. Where its mark stands for
    another right too, the king must have its own."""
    king = state.cells[codes.KING_HOME + side]
    flags = state.tables.flags[state.cells[king]]
    if not flags & codes.CASTLES:
        return
    others = 0 if flags & codes.KING_MARK else codes.GATE_MARK | codes.UNMOVED
    for file in range(state.tables.width):
        rook = king - codes.file_of(king) + file
        piece, step = state.cells[rook], 1 if rook > king else -1
        marks = state.tables.flags[piece] & (codes.ROOK_MARK | others)
        if marks == codes.ROOK_MARK and codes.side_of(piece) == side:
            distance = (state.castling_landing(king, step) - king) * step
            if 1 < distance < abs(king - rook) or flags & codes.CASTLES_ONTO_ROOK:
                state.cells[codes.RIGHTS + side] |= 1 << file
                state.board_key ^= zobrist.castling_right(rook)
    state.cells[codes.SETUP_RIGHTS + side] = state.cells[codes.RIGHTS + side]


def _may_gate(state: State, side: int) -> bool:
    """Whether the side holds a piece that may enter, or may come to."""
    index = state.tables.gated[side]
    while state.tables.lists[index]:
        piece = state.tables.lists[index]
        is_won_back = state.tables.in_hand[codes.with_side(piece, side ^ 1)] == piece
        if is_won_back or state.cells[codes.hand_cell(side, piece)]:
            return True
        index += 1
    return False


def _open_gates(state: State, side: int) -> None:
    for file in range(state.tables.width):
        square = codes.cell(file, side * (state.tables.height - 1))
        piece = state.cells[square]
        if state.tables.flags[piece] & codes.GATE_MARK and codes.side_of(piece) == side:
            state.cells[codes.GATES + side] |= 1 << file
            state.board_key ^= zobrist.gate(square)


def _close_gates(state: State, side: int, files: int) -> None:
    _write(state, codes.GATES + side, state.cells[codes.GATES + side] ^ files)
    for file in range(state.tables.width):
        if files >> file & 1:
            state.board_key ^= zobrist.gate(codes.cell(file, side * (state.tables.height - 1)))


def make(state: State, move: int) -> bool:
    """Make a move, unless it leaves the mover in check, or its result breaks another rule, or the
    log is full. Whether the game is over, or another move is owed, is for the generator to say."""
    if not _save(state):
        return False
    if _apply(state, move):
        return True
    undo(state)
    return False


def force(state: State, move: int) -> None:
    """Make a move even into check, or pass in check, to see what the other side attacks."""
    if _save(state) and not _apply(state, move):
        state.checked = attacks.in_check(state, state.side)


def undo(state: State) -> None:
    """Take back the last move, if there is one."""
    frame = state.frame
    if not frame:
        return
    for index in range(state.top - 1, frame + codes.FRAME - 1, -1):
        state.cells[state.log[index] & 0xFFFF] = state.log[index] >> 16
    state.top = frame
    state.frame = state.log[frame + codes.SAVED_FRAME]
    state.board_key = state.log[frame + codes.SAVED_KEY]
    state.hand_key = state.log[frame + codes.SAVED_HAND_KEY]
    state.passant_key = state.log[frame + codes.SAVED_PASSANT_KEY]
    state.passant = state.log[frame + codes.SAVED_PASSANT] & 0xFFFF
    state.passed = state.log[frame + codes.SAVED_PASSANT] >> 16
    state.material = state.log[frame + codes.SAVED_MATERIAL]
    state.checked = state.log[frame + codes.SAVED_CHECKED] != 0
    state.taken = state.log[frame + codes.SAVED_TAKEN]
    state.halfmove_clock = state.log[frame + codes.SAVED_HALFMOVES]
    state.attackers[0] = state.log[frame + codes.SAVED_ATTACKERS]
    state.attackers[1] = state.log[frame + codes.SAVED_ATTACKERS + 1]
    state.side ^= 1
    state.ply -= 1


def _save(state: State) -> bool:
    frame = state.top
    if frame + codes.PLY_ROOM > len(state.log):
        state.overflowed = True
        return False
    state.log[frame + codes.SAVED_FRAME] = state.frame
    state.log[frame + codes.SAVED_KEY] = state.board_key
    state.log[frame + codes.SAVED_HAND_KEY] = state.hand_key
    state.log[frame + codes.SAVED_PASSANT_KEY] = state.passant_key
    state.log[frame + codes.SAVED_PASSANT] = state.passant | state.passed << 16
    state.log[frame + codes.SAVED_MATERIAL] = state.material
    state.log[frame + codes.SAVED_CHECKED] = state.checked
    state.log[frame + codes.SAVED_TAKEN] = state.taken
    state.log[frame + codes.SAVED_HALFMOVES] = state.halfmove_clock
    state.log[frame + codes.SAVED_ATTACKERS] = state.attackers[0]
    state.log[frame + codes.SAVED_ATTACKERS + 1] = state.attackers[1]
    state.frame, state.top = frame, frame + codes.FRAME
    return True


def _apply(state: State, move: int) -> bool:
    """Whether the position is then lawful."""
    operator, origin, target = moves.operator(move), moves.origin(move), moves.target(move)
    side, enemy = state.side, state.side ^ 1
    royal = state.cells[codes.ROYAL_SQUARE + side]
    victim = attacks.passed_by(state, target) if operator == moves.EN_PASSANT else target
    state.passant = state.passed = state.taken = state.passant_key = 0
    piece = origin if moves.is_drop(move) else state.cells[origin or target]
    is_exposed = False
    if operator == moves.CASTLE:
        _castle(state, origin, target)
    elif operator <= moves.EN_PASSANT:
        if operator != moves.STEP:
            _take(state, victim)
        _leave(state, origin, target)
        _shift(state, origin, target, moves.becomes(move) or state.tables.after_move[piece])
    elif operator == moves.TRANSFORM:
        _leave(state, target, target)
        _remove(state, target)
        _add(state, target, moves.becomes(move))
    elif operator >= moves.GATED:
        is_exposed = _gate(state, move)
    elif operator != moves.PASS:
        if operator != moves.DROP:
            _take(state, target)
        if operator != moves.STRIKE:
            origin = target
            _hold(state, side, piece, -1)
            _add(state, target, moves.becomes(move) or piece)
    is_reset = (state.taken != 0) | (state.tables.flags[piece] & codes.RESETS_MOVE_LIMIT != 0)
    state.halfmove_clock = 0 if is_reset else state.halfmove_clock + 1
    state.board_key ^= zobrist.second_to_move()
    state.side = enemy
    state.ply += 1

    has_fled = royal != state.cells[codes.ROYAL_SQUARE + side]
    if has_fled:
        _count_attackers(state, enemy)
    if state.tables.rules:
        if not _apply_rules(state, move, piece) or is_exposed:
            return False
    else:
        # Most moves change two squares, and a new check must then pass through one of them.
        is_simple = operator <= moves.CAPTURE or operator == moves.DROP
        is_doubtful = has_fled or state.checked or not is_simple
        if (is_doubtful or _may_be_checked(state, side, origin, target)) and attacks.in_check(
            state, side
        ):
            return False
        state.checked = (
            not is_simple or _may_be_checked(state, enemy, origin, target)
        ) and attacks.in_check(state, enemy)
    if (
        state.tables.flags[state.cells[target]] & codes.DOUBLE_STEPS
        and abs(target - origin) > codes.ROW + 1
        and operator == moves.STEP
        and (target - origin) & 1 == 0
        and attacks.is_listed(state, state.tables.double_steps[piece], (target - origin) >> 1)
        and (
            state.tables.zones[state.tables.double_step_zone[piece] + origin]
            or state.tables.flags[piece] & codes.UNMOVED
        )
    ):
        state.passant, state.passed = target, (origin + target) >> 1
        if _may_take_en_passant(state, state.passed):
            state.passant_key = zobrist.en_passant(target)
        else:
            state.passant = state.passed = 0
    return True


def _apply_rules(state: State, move: int, piece: int) -> bool:
    """Finish a move of this piece under `Tables.rules`, and say whether it is lawful."""
    side, target = state.side ^ 1, moves.target(move)
    rules, is_pass = state.tables.side_rules[side], moves.operator(move) == moves.PASS
    if state.taken and rules & codes.EXPLODES:
        _explode(state, target)
    if moves.is_drop(move) and rules & codes.MUST_DROP:
        state.halfmove_clock = 0
    if rules & codes.RESETS_IF_IRREVERSIBLE and not state.taken:
        _reset_if_irreversible(state, move, piece)
    if moves.is_drop(move) and state.tables.flags[piece] & codes.ROYAL:
        _write(state, codes.ROYAL_SQUARE + side, target)
        _count_attackers(state, state.side)
    if state.tables.rules & codes.SEVERAL_ROYALS:
        _find_royals(state)
    elif state.taken:
        _forget_lost_royals(state)
    if state.tables.rules & codes.HAS_FIRST_MOVES and not (is_pass or moves.is_drop(move)):
        _end_first_move(state, target, piece)
    if is_pass or state.cells[codes.PASSES]:
        _write(state, codes.PASSES, state.cells[codes.PASSES] + 1 if is_pass else 0)
    state.checked = attacks.in_check(state, state.side)
    if rules & codes.HAS_BIKJANG:
        if attacks.are_facing(state) != state.cells[codes.FACING]:
            _write(state, codes.FACING, state.cells[codes.FACING] ^ 1)
        elif state.cells[codes.FACING]:  # a pass accepts bikjang, even in check
            state.fault = 0 if is_pass else codes.STAYS_IN_BIKJANG
            return is_pass
    state.fault = _fault(state, move, piece)
    if state.fault or attacks.in_check(state, side):
        return False
    if state.checked and rules & codes.COUNTS_CHECKS:
        _hold(state, side, state.tables.royal[state.side], 1)
        _key_checks(state, side, 1)
    return True


def _fault(state: State, move: int, piece: int) -> int:
    """Which rule the move that was just made has broken, or 0."""
    side, becomes = state.side ^ 1, moves.promotion(move)
    rules = state.tables.side_rules[side]
    if state.taken and state.has_lost_royal(side):
        return codes.EXPLODES_OWN_ROYAL
    if state.checked and (
        rules & codes.MAY_NOT_CHECK or (rules & codes.DROP_MAY_NOT_CHECK and moves.is_drop(move))
    ):
        return codes.GIVES_CHECK
    if not becomes or not state.cells[moves.target(move)]:
        return 0
    if 0 < state.tables.promotion_limit[becomes] < state.count_named(side, becomes):
        return codes.PROMOTES_PAST_LIMIT
    if state.tables.flags[piece] & codes.PROMOTES_QUIETLY and (
        state.checked or attacks.attacks_any(state, moves.target(move))
    ):
        return codes.PROMOTES_WITH_ATTACK
    gains_royal = state.tables.flags[becomes] & ~state.tables.flags[piece] & codes.ROYAL
    if gains_royal and not rules & codes.DUPLE_CHECK:
        state.cells[moves.target(move)] = piece
        is_checked = attacks.in_check(state, side)
        state.cells[moves.target(move)] = becomes
        return codes.PROMOTES_IN_CHECK if is_checked else 0
    return 0


def _gate(state: State, move: int) -> bool:
    """Say whether the move would leave its side in check, but for the piece that enters."""
    operator, side = moves.operator(moves.ungated(move)), state.side
    origin, target = moves.origin(move), moves.target(move)
    if operator != moves.CASTLE:
        if operator == moves.CAPTURE:
            _take(state, target)
        _leave(state, origin, target)
        _shift(state, origin, target, state.tables.after_move[state.cells[origin]])
    elif origin == state.king_home(side):
        _castle(state, origin, target)
    else:
        _castle(state, target, origin)
    _count_attackers(state, side ^ 1)
    is_exposed = attacks.in_check(state, side)
    _hold(state, side, moves.becomes(move), -1)
    _add(state, origin, moves.becomes(move))
    if not _may_gate(state, side):
        _close_gates(state, side, state.cells[codes.GATES + side])
    return is_exposed


def _reset_if_irreversible(state: State, move: int, piece: int) -> None:
    """A piece that will turn back has not been promoted for good."""
    becomes = moves.promotion(move)
    if moves.is_drop(move) or (becomes and not state.tables.promotions[becomes]):
        state.halfmove_clock = 0
    elif not state.halfmove_clock and attacks.reaches(
        state, piece, moves.target(move), moves.origin(move) or moves.target(move), codes.MOVES
    ):
        state.halfmove_clock = state.log[state.frame + codes.SAVED_HALFMOVES] + 1


def _end_first_move(state: State, target: int, piece: int) -> None:
    """Some pieces take the enemy's royal one's away by coming to its file or rank."""
    square = state.cells[codes.ROYAL_SQUARE + state.side]
    royal = state.cells[square]
    if (
        state.tables.flags[royal] & codes.UNMOVED
        and attacks.is_listed(
            state, state.tables.first_move_lost_to[royal], state.tables.kind[piece]
        )
        and (
            codes.file_of(square) == codes.file_of(target)
            or codes.rank_of(square) == codes.rank_of(target)
        )
    ):
        _remove(state, square)
        _add(state, square, state.tables.after_move[royal])


def _explode(state: State, centre: int) -> None:
    """Take the piece there, and all around it but pawns. Each goes to its opponent's hand."""
    victim = state.taken
    for rank in range(-1, 2):
        for file in range(-1, 2):
            square = centre + rank * codes.ROW + file
            flags = state.tables.flags[state.cells[square]]
            survives = square != centre and flags & (codes.PAWN | codes.ROYAL) == codes.PAWN
            if state.cells[square] > codes.WALL and not survives:
                _take(state, square)
    state.taken = victim


def _forget_lost_royals(state: State) -> None:
    for side in range(2):
        square = state.cells[codes.ROYAL_SQUARE + side]
        if square and not codes.is_of(state.cells[square], side):
            _write(state, codes.ROYAL_SQUARE + side, 0)
            state.attackers[side ^ 1] = 0


def _find_royals(state: State) -> None:
    """Which one stands for a side's royal pieces depends on the position alone."""
    for side in range(2):
        found = 0
        for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
            if state.tables.flags[state.cells[state.cells[slot]]] & codes.ROYAL:
                found = max(found, state.cells[slot])
        _write(state, codes.ROYAL_SQUARE + side, found)
    for side in range(2):
        checked = attacks.checked_royal(state, side)
        if checked:
            _write(state, codes.ROYAL_SQUARE + side, checked)
        _count_attackers(state, side ^ 1)


def _key_checks(state: State, side: int, count: int) -> None:
    state.hand_key = (state.hand_key + count * zobrist.check_given(side)) & zobrist.MASK


def _may_be_checked(state: State, side: int, origin: int, target: int) -> bool:
    """Whether either square lies on a line along which some piece points at the royal one."""
    royal = state.cells[codes.ROYAL_SQUARE + side]
    if not royal:
        return False
    centre = (side ^ 1) * codes.DELTAS + codes.NO_DELTA - royal
    groups = state.tables.groups_through[centre + origin]
    return state.attackers[side ^ 1] & (groups | state.tables.groups_through[centre + target]) != 0


def _count_attackers(state: State, side: int) -> None:
    state.attackers[side] = 0
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        state.attackers[side] += _groups(state, state.cells[state.cells[slot]], state.cells[slot])


def _groups(state: State, piece: int, square: int) -> int:
    royal = state.cells[codes.ROYAL_SQUARE + (codes.side_of(piece) ^ 1)]
    return state.tables.attack_groups[state.tables.delta_base[piece] + (royal or square) - square]


def _may_take_en_passant(state: State, target: int) -> bool:
    """Whether the side to move can legally take the pawn that has passed over this square."""
    index = state.tables.passing_steps[state.side]
    while state.tables.lists[index] and not state.cells[target]:
        origin = target - state.tables.lists[index]
        index += 1
        if (
            codes.is_of(state.cells[origin], state.side)
            and attacks.reaches(state, state.cells[origin], origin, target, codes.PASSING)
            and make(state, moves.pack(moves.EN_PASSANT, origin, target, 0))
        ):
            undo(state)
            return True
    return False


def _castle(state: State, origin: int, target: int) -> None:
    step = 1 if target > origin else -1
    rook = target
    while not state.cells[rook]:
        rook += step
    if rook == target:  # The move is written as the king onto its rook.
        target = state.castling_landing(origin, step)
    king, partner = state.cells[origin], state.cells[rook]
    _leave(state, origin, target)
    _leave(state, rook, rook)
    _remove(state, origin)
    _remove(state, rook)
    _add(state, target, state.tables.after_move[king])
    _add(state, target - step, state.tables.after_move[partner])


def _take(state: State, square: int) -> None:
    state.taken = state.cells[square]
    _leave(state, square, square)
    _hold(state, codes.side_of(state.taken) ^ 1, state.tables.in_hand[state.taken], 1)
    _remove(state, square)


def _leave(state: State, origin: int, target: int) -> None:
    """Follow a royal piece, and end the rights that needed this piece to stay."""
    flags, side = state.tables.flags[state.cells[origin]], codes.side_of(state.cells[origin])
    if not flags & (codes.ROYAL | codes.CASTLES | codes.ROOK_MARK | codes.GATE_MARK):
        return
    if flags & codes.ROYAL:
        _write(state, codes.ROYAL_SQUARE + side, target)
    if flags & codes.GATE_MARK and state.has_gate(origin):
        _close_gates(state, side, 1 << codes.file_of(origin))
    lost = state.cells[codes.RIGHTS + side]
    if origin == state.king_home(side):
        _write(state, codes.KING_MOVED + side, 1)
    else:
        lost = state.has_right(origin) << codes.file_of(origin)
    if lost:
        _write(state, codes.RIGHTS + side, state.cells[codes.RIGHTS + side] ^ lost)
        for file in range(state.tables.width):
            if lost >> file & 1:
                state.board_key ^= zobrist.castling_right(codes.cell(file, codes.rank_of(origin)))


def _shift(state: State, origin: int, target: int, placed: int) -> None:
    """Move a piece to an empty square. It keeps its slot in its army."""
    slot = state.cells[codes.SLOTS + origin]
    _count(state, origin, state.cells[origin], -1)
    _count(state, target, placed, 1)
    _write(state, origin, 0)
    _write(state, target, placed)
    _write(state, codes.SLOTS + target, slot)
    _write(state, slot, target)


def _add(state: State, square: int, piece: int) -> None:
    slot = state.cells[codes.ARMY_END + codes.side_of(piece)]
    _count(state, square, piece, 1)
    _write(state, square, piece)
    _write(state, slot, square)
    _write(state, codes.SLOTS + square, slot)
    _write(state, codes.ARMY_END + codes.side_of(piece), slot + 1)


def _remove(state: State, square: int) -> None:
    """The army's last piece takes over the slot."""
    end = codes.ARMY_END + codes.side_of(state.cells[square])
    slot, last = state.cells[codes.SLOTS + square], state.cells[state.cells[end] - 1]
    _count(state, square, state.cells[square], -1)
    _write(state, square, 0)
    _write(state, slot, last)
    _write(state, codes.SLOTS + last, slot)
    _write(state, end, state.cells[end] - 1)


def _count(state: State, square: int, piece: int, sign: int) -> None:
    """Add a piece to the running totals, or take it from them."""
    state.board_key ^= zobrist.piece_on(state.tables.identity[piece], square)
    state.material += sign * state.tables.material[piece]
    state.attackers[codes.side_of(piece)] += sign * _groups(state, piece, square)


def _hold(state: State, holder: int, piece: int, count: int) -> None:
    at = codes.hand_cell(holder, piece)
    if not state.cells[at]:
        index = 0
        while index < state.held_kinds and state.held[index] != at:
            index += 1
        state.held[index] = at
        state.held_kinds = max(state.held_kinds, index + 1)
    _write(state, at, state.cells[at] + count)
    if state.tables.drop_zone[piece] and codes.side_of(piece) == holder:
        # The number is added and not xored, since two of a kind would cancel.
        one = zobrist.piece_in_hand(state.tables.identity[piece])
        state.hand_key = (state.hand_key + count * one) & zobrist.MASK


def _write(state: State, index: int, value: int) -> None:
    state.log[state.top] = state.cells[index]
    state.log[state.top] = state.log[state.top] << 16 | index
    state.top += 1
    state.cells[index] = value
