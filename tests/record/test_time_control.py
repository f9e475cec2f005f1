import pytest

import crossboard as cb
from crossboard.record.time_control import describe_period, parse_time_control

BYOYOMI = {"time": 30, "moves": 1}


@pytest.mark.parametrize(
    ("texts", "periods"),
    [
        (
            ["3+2", "3 + 2", "3|2", "3m+2s", "180s+2", "3 min + 2 sec", "3 min + 2 s per move"],
            [{"time": 180, "inc": 2}],
        ),
        (
            ["90", "1.5h", "1h30m", "1h 30m", "1 hour 30 minutes", "G/90", "game in 90 minutes"],
            [{"time": 5400}],
        ),
        (
            [
                *("5m+3d", "5+3d", "5m 3d", "5 d3", "5d3", "5m d3s", "G/5;d3", "G/5 d/3", "5+d3"),
                *("5m delay 3", "5 min, 3 sec delay", "5m+3s delay", "5m with 3s delay"),
                *("5m Bronstein 3", "5m US delay 3", "5m + 3s Bronstein delay", "5m+delay 3"),
            ],
            [{"time": 300, "delay": 3}],
        ),
        (["5+2 d3"], [{"time": 300, "inc": 2, "delay": 3}]),
        (["G/5 d0"], [{"time": 300}]),
        (
            ["40/120, SD/30; d10", "40/120 d10 30 d10"],
            [{"time": 7200, "moves": 40, "carry": True, "delay": 10}, {"time": 1800, "delay": 10}],
        ),
        (
            ["40/120 d0 30 d10"],
            [{"time": 7200, "moves": 40, "carry": True}, {"time": 1800, "delay": 10}],
        ),
        (["3d", "3 days", "2d24h", "2days24h"], [{"time": 259_200}]),
        (["7d+1d", "7 days + 1 day", "168h+1d"], [{"time": 604_800, "inc": 86_400}]),
        (["5m + 3 days"], [{"time": 300, "inc": 259_200}]),
        (["30s", "0.5"], [{"time": 30}]),
        (["30s/move", "30 seconds a move", "byoyomi 30", "30s byoyomi"], [BYOYOMI]),
        (["3 days per move", "3 days a move", "3d/move"], [{"time": 259_200, "moves": 1}]),
        (
            [
                *("10m 30s", "10 byoyomi 30", "10m+byoyomi 30s", "10m, then 30s a move"),
                *("10m + 30s byoyomi", "10m 30 byo-yomi", "10 minutes, 30 seconds byōyomi"),
            ],
            [{"time": 600}, BYOYOMI],
        ),
        (["5m 3x30s", "5m + 3 × 30s", "5m 3x30s byoyomi"], [{"time": 300}, *[BYOYOMI] * 3]),
        (["25/5m", "25 moves in 5 minutes"], [{"time": 300, "moves": 25}]),
        (
            ["40/90m+30 then 30m+30", "40/90+30, SD/30+30"],
            [{"time": 5400, "moves": 40, "inc": 30, "carry": True}, {"time": 1800, "inc": 30}],
        ),
    ],
)
def test_as_people_say_it(texts, periods):
    for text in texts:
        assert parse_time_control(text) == periods, text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "blitz",
        "3+",
        "+2",
        "-3",
        "0/5m",
        "3+2+1",
        "byoyomi",
        "9" * 50,
        "delay 3",
        "5 delay",
        "5 d3 d4",
        5,
    ],
)
def test_refusals_show_examples(text):
    with pytest.raises(cb.NotationError, match=r"is not a time control: write one like 3\+2"):
        parse_time_control(text)


@pytest.mark.parametrize(
    ("period", "words"),
    [
        ({"time": 180, "inc": 2}, "3 min + 2 s"),
        ({"time": 5400, "moves": 40, "inc": 30}, "40 moves in 1 h 30 min + 30 s"),
        ({"time": 300, "delay": 3}, "5 min, delay 3 s"),
        (BYOYOMI, "30 s a move"),
        ({"time": 0.5}, "0.5 s"),
    ],
)
def test_a_period_in_words_is_read_back(period, words):
    assert describe_period(period) == words
    assert parse_time_control(words) == [period]
