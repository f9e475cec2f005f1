"""How long to think about one move."""

from crossboard.record.clock import Clock

_MOVES_AHEAD = 30  # how many more moves a bank of time is taken to be for
_LATENESS = 0.08  # the time to stop a search and hand the move over
_LEAST = 0.001


def budget(
    left: float,
    increment: float = 0,
    byoyomi: float = 0,
    moves_to_go: int | None = None,
    has_increment_first: bool = False,
) -> float:
    """The seconds to spend on this move. `increment` comes after it, unless it comes first.
    `byoyomi` is time that it may use once `left` is gone, and more time comes after `moves_to_go`
    moves."""
    left, increment, byoyomi = (max(each, 0) for each in (left, increment, byoyomi))
    share = left / min(moves_to_go or _MOVES_AHEAD, _MOVES_AHEAD) + 0.8 * increment
    most = (left if moves_to_go == 1 or byoyomi else left / 2) + byoyomi
    most += increment * has_increment_first
    return max(min(share + byoyomi, most - min(max(_LATENESS, most / 50), most / 2)), _LEAST)


def budget_for(clock: Clock) -> float:
    """The same, for the side whose clock this is."""
    period, *later = clock.periods[clock.period :]
    if period.moves == 1:  # what a move leaves of byōyomi is lost, and a later period is a reserve
        return budget(0, byoyomi=clock.seconds + period.delay)
    if period.moves:
        return budget(clock.seconds, period.inc, period.delay, clock.moves_left)
    # A move that outlasts a bank runs on in the next period.
    following = later[0].time / (later[0].moves or _MOVES_AHEAD) if later else 0
    return budget(clock.seconds, period.inc, period.delay + following)
