"""The `Action` for each of the kernel's moves. Boards share them, so listing moves makes none."""

from crossboard.kernel import native, pan
from crossboard.kernel.machine import Machine
from crossboard.notation import Action

# The table has open addressing, since a dictionary would need a Python integer for each move. An
# entry is a move above its place in `_known`. Both only grow, so threads need no lock.
SLOTS = 1 << 15
PLACE_BITS = 16
MOST_KNOWN = SLOTS * 3 // 4

_known: list[Action] = [Action("pass")]  # no entry has place 0, so 0 is a free slot
if not native.COMPILED:
    _entries = native.zeros(SLOTS)


def action_of(move: int) -> Action:
    slot = (move ^ move >> 17) * 0x4F1BBCD >> 17 & SLOTS - 1
    while _entries[slot]:
        if _entries[slot] >> PLACE_BITS == move:
            return _known[_entries[slot] & (1 << PLACE_BITS) - 1]
        slot = slot + 1 & SLOTS - 1
    return _new(move, slot)


def _new(move: int, slot: int) -> Action:
    action, place = Action.parse(pan.spell(move)), len(_known)
    if place < MOST_KNOWN:
        _known.append(action)
        if _known[place] is action:  # Another thread may have come between.
            _entries[slot] = move << PLACE_BITS | place
    return action


def generated(machine: Machine, stage: int) -> list[Action]:
    """As `Machine.generate`."""
    other = machine.generated(stage)
    found = native.new_list(other.generator.end)
    for index in range(other.generator.end):
        native.fill(found, index, action_of(other.generator.buffer[index]))
    other.release()
    return found
