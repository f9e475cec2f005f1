"""The `Action` for each of the kernel's moves. Boards share them, so listing moves makes none."""

from crossboard.kernel import native, pan
from crossboard.kernel.machine import Machine
from crossboard.notation import Action

# The table has open addressing, since a dictionary would need a Python integer for each move. An
# entry is a move above 16 bits for its place in `_known`. Both only grow, so threads need no lock.
_MOST_KNOWN = 0x6000

_known: list[Action] = [Action("pass")]  # no entry has place 0, so 0 is a free slot
if not native.COMPILED:
    _entries = native.zeros(0x8000)


def action_of(move: int) -> Action:
    slot = _slot(move)
    if _entries[slot]:
        return _known[_entries[slot] & 0xFFFF]
    action, place = Action.parse(pan.spell(move)), len(_known)
    if place < _MOST_KNOWN:
        _known.append(action)
        if _known[place] is action:  # Another thread may have come between.
            _entries[slot] = move << 16 | place
    return action


def _slot(move: int) -> int:
    """That of the move's entry, or else the free one where it would go."""
    slot = (move ^ move >> 17) * 0x4F1BBCD >> 17 & 0x7FFF
    while _entries[slot] >> 16 != move and _entries[slot]:
        slot = slot + 1 & 0x7FFF
    return slot


def generated(machine: Machine, stage: int) -> list[Action]:
    """As `Machine.generate`."""
    other, known = machine.generated(stage), _known
    generator = other.generator
    found = native.new_list(generator.end)
    for index in range(generator.end):
        place = _entries[_slot(generator.buffer[index])] & 0xFFFF
        if place:
            native.fill_from(found, index, known, place)
        else:
            native.fill(found, index, action_of(generator.buffer[index]))
    other.release()
    return found
