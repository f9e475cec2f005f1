"""Playing the move that a notation describes: the fast readers' way into the kernel.

Squares are files and ranks from 0, and pieces are the first side's codes. A `play_` function plays
the move if exactly one legal one fits. If not, it changes nothing, and a careful reader says why.
"""

from crossboard.kernel import codes, legality, moves
from crossboard.kernel.machine import Machine
from crossboard.notation import Piece

ANY = -99  # This stands for a file, rank or way that a text does not give.


def piece_named(key: str) -> int:
    return codes.piece_code(Piece.parse(key))


def piece_on(machine: Machine, file: int, rank: int) -> int:
    """The mover's piece on a square, or 0."""
    piece = machine.state.cells[_square(machine, file, rank)]
    return codes.with_side(piece, 0) if codes.is_of(piece, machine.state.side) else 0


def promoted(piece: int) -> int:
    return codes.with_prefix(piece, codes.PLUS)


def last_target(machine: Machine) -> tuple[int, int]:
    """Where the last move ended, which is off the board if there is none."""
    ply = machine.state.ply
    square = moves.target(machine.history.move_at(ply - 1)) if ply else 0
    return codes.file_of(square), codes.rank_of(square)


def play_between(
    machine: Machine, file: int, rank: int, to_file: int, to_rank: int, becomes: int
) -> bool:
    origin, target = _square(machine, file, rank), _square(machine, to_file, to_rank)
    return _play(machine, _fit(machine, origin, target, becomes))


def play_drop(machine: Machine, piece: int, file: int, rank: int) -> bool:
    written = moves.pack(moves.DROP, piece, _square(machine, file, rank), 0)
    return _play(machine, legality.resolve(machine.state, written))


def play_castling(machine: Machine, files: int) -> bool:
    king = machine.state.king_home(machine.state.side)
    move = _fit(machine, king, king + files, 0) if king else moves.REFUSED
    return moves.operator(move) == moves.CASTLE and _play(machine, move)


def play_to(
    machine: Machine,
    pieces: tuple[int, int],
    start: tuple[int, int],
    end: tuple[int, int],
    becomes: int,
    may_capture: bool,
) -> bool:
    """SAN's way: either of two kinds of piece, perhaps from a given file or rank, to a square."""
    target, found = _square(machine, end[0], end[1]), moves.REFUSED
    for index in range(_gather(machine, pieces[0], pieces[1], target)):
        origin = machine.origins[index]
        if start[0] in (ANY, codes.file_of(origin)) and start[1] in (ANY, codes.rank_of(origin)):
            move = _fit(machine, origin, target, becomes)
            if move < 0:
                continue
            if found < 0 or not machine.generator.is_legal(found):
                found = move
            elif machine.generator.is_legal(move):
                return False
    operator = moves.operator(found)
    is_meant = operator == moves.STEP or (may_capture and moves.CASTLE != operator < moves.GATED)
    return is_meant and _play(machine, found)


def play_hinted(
    machine: Machine, piece: int, end: tuple[int, int], advance: int, edge: int, promotes: bool
) -> bool:
    """Shōgi's way. `advance` is 1, 0 or -1 for forward, sideways or back. `edge` picks the mover's
    rightmost piece (1), its leftmost (-1), or the one on the target's file (0). If no piece
    reaches the square, and nothing more is said, it is a drop."""
    target, turn = _square(machine, end[0], end[1]), -1 if machine.state.side else 1
    found, best, is_tied = 0, 0, False
    for index in range(_gather(machine, piece, 0, target)):
        origin = machine.origins[index]
        ahead = (end[1] - codes.rank_of(origin)) * turn
        right = (codes.file_of(origin) - end[0]) * turn
        if (
            advance in (ANY, (ahead > 0) - (ahead < 0))
            and (edge or not right)
            and legality.operator_of(machine.state, machine.state.cells[origin], origin, target)
            >= 0
        ):
            score = 0 if edge == ANY else right * edge
            if not found or score >= best:
                found, best, is_tied = origin, score, found != 0 and score == best
    if not found and advance == edge == ANY and not promotes:
        return play_drop(machine, piece, end[0], end[1])
    return not is_tied and _play(machine, _fit(machine, found, target, promoted(piece) * promotes))


def play_phrase(machine: Machine, piece: int, file: int, place: int, way: int, number: int) -> bool:
    """Xiangqi's way: the piece on a file, or else the front (1) or rear (-1) one of two on a file,
    goes forward (1), sideways (0) or back (-1). Files count from 1 at the mover's right."""
    side, kind, found = machine.state.side, _kind(machine, piece), moves.REFUSED
    for slot in range(codes.army_start(side), machine.state.cells[codes.ARMY_END + side]):
        origin = machine.state.cells[slot]
        if machine.state.tables.kind[machine.state.cells[origin]] != kind:
            continue
        if place:
            step = place * codes.forward(side)
            is_meant = _has_fellow(machine, origin, -step) and not _has_fellow(
                machine, origin, step
            )
        else:
            is_meant = codes.file_of(origin) == _own_file(machine, file)
        if is_meant:
            found = _only(found, _fit_phrase(machine, origin, way, number))
    return _play(machine, found)


def _gather(machine: Machine, piece: int, other: int, target: int) -> int:
    """List in `origins` the pieces of two kinds that point at a square, and return how many."""
    kind, other_kind, count = _kind(machine, piece), _kind(machine, other), 0
    state, tables = machine.state, machine.state.tables
    end = state.cells[codes.ARMY_END + state.side] if target else 0
    for slot in range(codes.army_start(state.side), end):
        # Every square is written, and only a match is counted, so no branch is mispredicted.
        origin = state.cells[slot]
        its_kind = tables.kind[state.cells[origin]]
        patterns = tables.patterns_to[tables.delta_base[state.cells[origin]] + target - origin]
        machine.origins[count] = origin
        count += ((its_kind == kind) | (its_kind == other_kind)) & (patterns != 0)
    return count


def _fit_phrase(machine: Machine, origin: int, way: int, number: int) -> int:
    """`number` counts the steps of a move along a file; for any other it is the file reached."""
    across = _own_file(machine, number) - codes.file_of(origin)
    if not way:
        return _fit(machine, origin, origin + across, 0)
    step = way * codes.forward(machine.state.side)
    found, target = moves.REFUSED, origin + step
    while machine.state.cells[target] != codes.WALL:
        if target == origin + number * step:
            found = _only(found, _fit(machine, origin, target, 0))
        if across:
            found = _only(found, _fit(machine, origin, target + across, 0))
        target += step
    return found


def _only(found: int, move: int) -> int:
    if move == moves.REFUSED:
        return found
    return move if found == moves.REFUSED else moves.AMBIGUOUS


def _has_fellow(machine: Machine, square: int, step: int) -> bool:
    kind = machine.state.tables.kind[machine.state.cells[square]]
    while machine.state.cells[square] != codes.WALL:
        square += step
        if machine.state.tables.kind[machine.state.cells[square]] == kind:
            return True
    return False


def _own_file(machine: Machine, number: int) -> int:
    return number - 1 if machine.state.side else machine.state.tables.width - number


def _square(machine: Machine, file: int, rank: int) -> int:
    """0, which is a wall, for a square off the board."""
    is_on = 0 <= file < machine.state.tables.width and 0 <= rank < machine.state.tables.height
    return codes.cell(file, rank) if is_on else 0


def _kind(machine: Machine, piece: int) -> int:
    return machine.state.tables.kind[codes.with_side(piece, machine.state.side)]


def _fit(machine: Machine, origin: int, target: int, becomes: int) -> int:
    if machine.state.cells[target] == codes.WALL:
        return moves.REFUSED
    return legality.resolve(machine.state, moves.pack(moves.STEP, origin, target, becomes))


def _play(machine: Machine, move: int) -> bool:
    return move >= 0 and machine.push(move)
