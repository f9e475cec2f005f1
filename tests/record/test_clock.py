"""Every transition of one side's clock."""

import pytest

from crossboard.kernel.tree import Tree
from crossboard.record.clock import Clock, Clocks
from crossboard.record.schema import Period

FLAG = None

# The periods, and then each move's seconds with what is left after it.
CASES = {
    "a bank goes on": ([Period(60)], [(10, 50), (0, 50), (20.5, 29.5)]),
    "the last instant is in time": ([Period(60)], [(60, 0), (0, 0), (0.000001, FLAG)]),
    "time is exact": ([Period(0.3)], [(0.1, 0.2), (0.1, 0.1), (0.1, 0)]),
    "the increment comes after": ([Period(10, inc=5)], [(10, 5), (1, 9), (9.5, FLAG)]),
    "a bank's excess goes on": ([Period(10), Period(20)], [(15, 15), (16, FLAG)]),
    "an empty bank still stands": ([Period(10), Period(20)], [(10, 0), (1, 19)]),
    "an excess crosses periods": ([Period(1), Period(2), Period(9)], [(5, 7)]),
    "a cap is whole again": ([Period(30, 1)], [(30, 30), (1, 30), (31, FLAG)]),
    "a cap gains no increment": ([Period(30, 1, 5)], [(1, 30)]),
    "bank into byoyomi": ([Period(60), Period(30, 1)], [(50, 10), (40, 30), (31, FLAG)]),
    "past bank and byoyomi": ([Period(60), Period(30, 1)], [(90.5, FLAG)]),
    "a cap is spent": ([Period(30, 1), Period(20, 1)], [(30, 30), (45, 20), (21, FLAG)]),
    "a met quota loses its time": ([Period(60, 2), Period(30)], [(5, 55), (5, 30), (5, 25)]),
    "a met quota carries": ([Period(60, 2, 1, True), Period(30)], [(5, 56), (5, 82)]),
    "the last quota starts over": ([Period(60, 2)], [(5, 55), (5, 60), (7, 53), (1, 60)]),
    "the last quota carries": ([Period(60, 2, carry=True)], [(5, 55), (5, 110)]),
    "an unmet quota flags": ([Period(60, 2), Period(900)], [(61, FLAG)]),
    "running into a quota counts": ([Period(10), Period(60, 2), Period(7)], [(15, 55), (1, 7)]),
    "the increment is the old period's": (
        [Period(10, inc=1), Period(20, inc=9)],
        [(15, 16), (1, 24)],
    ),
    "absurd times do not overflow": ([Period(1e300, inc=1e300)], [(0, 3e12), (0, 3e12)]),
}


@pytest.mark.parametrize("name", CASES)
def test_transition(name):
    periods, moves = CASES[name]
    clock = Clock(tuple(periods))
    for seconds, left in moves:
        assert clock.spend(seconds) == (left is not FLAG)
        assert clock.seconds == (left or 0)


def test_a_copy_runs_alone():
    clock = Clock((Period(60, 2), Period(30)))
    clock.spend(5)
    other = clock.copy()
    other.spend(5)
    assert (clock.seconds, other.seconds) == (55, 30)


def test_a_move_s_time_is_found_from_what_the_clock_showed():
    clock = Clock((Period(180, inc=2),))
    assert (clock.wind_to(175), clock.wind_to(177)) == (7, 0)
    assert clock.wind_to(500) < 0


def test_two_clocks_run_in_turn_until_a_flag():
    moves = Tree()
    moves.extend([("...", seconds) for seconds in (4.0, 900.0, 4.0, 900.0, 4.0)])
    assert Clocks((Period(10),), (), "first").spend_all(moves, 5) == 4
    assert Clocks((Period(10),), (), "first").spend_all(moves, 3) == 3
    assert Clocks((), (Period(10),), "first").spend_all(moves, 5) == 1
    assert Clocks((Period(10),), (), "second").spend_all(moves, 5) == 1
