"""Xiangqi's plain moves for the quick reader: h2e2 in ICCS, and C2=5, C+=5 or +C=5 in WXF.

The style must have no promotion and no castling, which these cannot say.
"""

from crossboard.kernel import codes
from crossboard.kernel.machine import Machine


def by_squares(machine: Machine, data: bytes, origin_at: int, target_at: int) -> int:
    """The resolved move between two squares of a padded text, or a refusal."""
    origin, target = _square(data, origin_at), _square(data, target_at)
    return _step(machine, origin, target) if origin and target else codes.REFUSED


def by_phrase(machine: Machine, piece: int, which: int, way: int, number: int) -> int:
    """The move that a phrase fits, if just one piece could make it. `which` and `way` are the
    phrase's characters."""
    state, found = machine.state, codes.REFUSED
    ahead = -codes.ROW if state.side else codes.ROW
    for index in range(state.side * codes.SQUARES, state.army_ends[state.side]):
        origin = state.armies[index]
        if state.tables.kind[state.cells[origin]] != state.tables.kind[piece]:
            continue
        if which in b"+-":
            towards = ahead if which == ord("+") else -ahead
            is_last = not _has_fellow(machine, origin, towards)
            is_meant = is_last and _has_fellow(machine, origin, -towards)
        else:
            is_meant = origin % codes.ROW == _file(machine, which - ord("0"))
        move = _from(machine, origin, way, number) if is_meant else codes.REFUSED
        if move != codes.REFUSED:
            found = move if found == codes.REFUSED else codes.AMBIGUOUS
    return found


def _from(machine: Machine, origin: int, way: int, number: int) -> int:
    """`number` counts the steps of a move along a file; for any other it is the file reached."""
    across = _file(machine, number) - origin % codes.ROW
    if way in b"=.":
        return _step(machine, origin, origin + across)
    step = codes.ROW if (way == ord("+")) != machine.state.side else -codes.ROW
    found, target, ranks = codes.REFUSED, origin + step, 1
    while machine.state.cells[target] != codes.WALL:
        straight = _step(machine, origin, target) if ranks == number else codes.REFUSED
        slanted = _step(machine, origin, target + across) if across else codes.REFUSED
        if straight >= 0 or slanted >= 0:
            is_alone = found == codes.REFUSED and min(straight, slanted) < 0
            found = max(straight, slanted) if is_alone else codes.AMBIGUOUS
        target, ranks = target + step, ranks + 1
    return found


def _step(machine: Machine, origin: int, target: int) -> int:
    if machine.state.cells[target] == codes.WALL:
        return codes.REFUSED
    return machine.mover.resolve(target << codes.TARGET | origin)


def _has_fellow(machine: Machine, square: int, step: int) -> bool:
    kind = machine.state.tables.kind[machine.state.cells[square]]
    while machine.state.cells[square] != codes.WALL:
        square += step
        if machine.state.tables.kind[machine.state.cells[square]] == kind:
            return True
    return False


def _file(machine: Machine, number: int) -> int:
    """Each side counts from its own right."""
    return number - 1 if machine.state.side else machine.state.tables.width - number


def _square(data: bytes, index: int) -> int:
    file, rank = (data[index] | 32) - ord("a"), data[index + 1] - ord("0")
    return codes.CORNER + rank * codes.ROW + file if 0 <= file < 16 and 0 <= rank <= 9 else 0
