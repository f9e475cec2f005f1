"""A network's arithmetic. The C compiler makes vector code of these loops, once for each set of
instructions that layers.pxd names, and the best that the processor has is chosen as it loads."""

from collections.abc import MutableSequence, Sequence

from crossboard.kernel import native
from crossboard.search import units


def accumulate(
    sums: MutableSequence[int],
    at: int,
    weights: Sequence[int],
    rows: Sequence[int],
    count: int,
    width: int,
    is_afresh: bool,
) -> None:
    """Add rows to the sums that start at `at`, and take away those whose number is inverted."""
    lanes = native.new_lanes()
    for group in range(width // units.LANES):
        first = group * units.LANES
        for lane in range(units.LANES):
            lanes[lane] = 0 if is_afresh else sums[at + first + lane]
        for index in range(count):
            sign = -(rows[index] < 0)
            start = (rows[index] ^ sign) * width + first
            for lane in range(units.LANES):
                lanes[lane] += (weights[start + lane] ^ sign) - sign
        for lane in range(units.LANES):
            sums[at + first + lane] = lanes[lane]


def activate(sums: Sequence[int], at: int, outputs: Sequence[int], start: int, width: int) -> int:
    """Each sum is clipped, squared and weighed. The total is in 64ths of a point."""
    total, full = 0, units.FULL
    for unit in range(width):
        clipped = max(min(sums[at + unit], full), 0)
        total += clipped * clipped * outputs[start + unit] >> 10
    return total
