"""The records in cases/, each with the verdict that is expected of it.

The verdicts come from a separate slow model of the rules, or are model-labelled (the endings).
"""

import json
from pathlib import Path

import pytest

import crossboard as cb
from fuzz.both_paths import assert_paths_agree

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_bytes().splitlines())
]


@pytest.mark.parametrize("case", CASES)
def test_the_verdict_is_the_one_expected(case, tmp_path):
    text = case["text"] if "text" in case else json.dumps(case["record"])
    flags, expected = case.get("args", []), dict(case["expect"])
    path = tmp_path / f"game{case.get('suffix', '.pcn')}"
    path.write_bytes(text.encode(case.get("encoding", "utf-8")))
    games = list(cb.read(path))
    assert_paths_agree(path.read_bytes(), None, "--allow-pass" in flags)
    assert len(games) == expected.pop("games", 1)
    game = games[expected.pop("index", 0)]
    if "total_plies" in expected:
        assert sum(len(each.moves) for each in games) == expected.pop("total_plies")
    if "first_name" in expected:
        assert game.sides["first"]["name"] == expected.pop("first_name")
    if "fen" in expected:
        assert game.board().fen().split()[:2] == expected.pop("fen").split()[:2]
    report = cb.check(
        game,
        flags[flags.index("--level") + 1] if "--level" in flags else "rules",
        strict="--strict" in flags,
        allow_pass="--allow-pass" in flags,
    )
    for key, value in expected.pop("error", {}).items():
        assert getattr(report.errors[0], key) == value
    if "warning" in expected:
        code = expected.pop("warning")
        assert code in [each.code for each in report.warnings] if code else not report.warnings
    assert {key: report.to_dict()[key] for key in expected} == expected
    assert all(problem.message for problem in report.problems)
