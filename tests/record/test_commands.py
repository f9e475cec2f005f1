import pytest

from crossboard.record.commands import clock_reading, evaluation


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("[%eval 0.29]", (29, None)),
        ("good [%eval -1.5,20] move", (-150, None)),
        ("[%eval #-3]", (None, -3)),
        ("** -828 +8899OU", (-828, None)),
        ("* 30 -3334FU", (30, None)),
        ("*評価値=159", (159, None)),
        ("*解析 0 時間 00:01.0 深さ 9 評価値 -41 読み筋 △３四歩(33)", (-41, None)),
        ("*解析 0 評価値 -詰 5 読み筋", (None, -5)),
        ("*詰み=先手勝ち:7手", (None, 7)),
        ("30 moves to go", (None, None)),
        (f"[%eval {'9' * 5000}]", (None, None)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_evaluation(comment, expected):
    assert evaluation(["first", comment]) == expected


def test_clock_reading():
    assert clock_reading(["[%clk 1:02:03.5]"]) == 3723.5
    assert clock_reading(["[%clk 2:03]"]) == 123
    assert clock_reading(["slow"]) is None
