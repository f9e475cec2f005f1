"""The records in cases/, each with the verdict that is expected of it.

The verdicts come from a separate slow model of the rules, or are model-labelled (the endings).
"""

import json
from io import BytesIO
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
def test_the_verdict_is_the_one_expected(case):
    text = case["text"] if "text" in case else json.dumps(case["record"])
    flags, expected = case.get("args", []), dict(case["expect"])
    games = list(cb.read(BytesIO(text.encode()), format=case.get("suffix", ".pcn")[1:]))
    assert_paths_agree(text.encode(), case.get("suffix", ".pcn")[1:], "--allow-pass" in flags)
    assert len(games) == expected.pop("games", 1)
    report = cb.check(
        games[expected.pop("index", 0)],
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
