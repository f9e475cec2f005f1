"""The record: what it keeps, what it refuses, and its JSON Schema."""

import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import crossboard as cb

SETUP = "4k3/8/8/8/8/8/8/R3K3 / C/c"
SCHEMA = jsonschema.Draft202012Validator(cb.json_schema())

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def sides(**first):
    return {"sides": {"first": first}}


def rewritten(record):
    return json.loads(cb.dumps(cb.loads(json.dumps(record))))


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"moves": [], "meta": {}, "sides": {}},
        {"status": None, "winner": None, "draw_offered_by": None},
        {"moves": [["a1-a2", 0], ["e8-e7", 1.25]], "status": "agreement", "winner": "none"},
        {"draw_offered_by": "second", "unknown": [], "other": None, "zero": 0},
        {"meta": {"name": None, "event": "", "round": 1, "mine": {"a": [None, {}, "名人"]}}},
        {"meta": {"started_at": "2025-01-27T15:00:00+09:00", "href": "https://example.org/1"}},
        {"meta": {"annotations": "somebody's own"}},
        {"sides": {"first": {}, "second": {"style": "chess", "elo": 0, "club": None}}},
        sides(periods=[]),
        sides(periods=[{"time": 60, "moves": None, "inc": 0, "carry": False, "note": "x"}]),
    ],
)
def test_nothing_is_lost_and_the_schema_agrees(keys):
    record = {"setup": SETUP, **keys}
    assert rewritten(record) == record
    SCHEMA.validate(record)


@given(JSON)
def test_any_custom_value_is_kept(value):
    record = {"setup": SETUP, "mine": value, "meta": {"mine": value}, **sides(mine=value)}
    assert rewritten(record) == record


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"setup": 8}, "setup: expected text"),
        ({"moves": ["e2-e4"]}, "moves[0]: expected an action and its seconds"),
        ({"moves": [["e2-e4", 1, 2]]}, "moves[0]: expected an action and its seconds"),
        ({"moves": [["e2-e4", -1]]}, "moves[0][1]: expected a number >= 0"),
        ({"moves": [["e2-e4", True]]}, "moves[0][1]: expected a number"),
        ({"status": "chekmate"}, "did you mean 'checkmate'?"),
        ({"winner": "white"}, "use one of first, second, none"),
        ({"draw_offered_by": "none"}, "use one of first, second"),
        ({"meta": {"round": 0}}, "meta.round: expected a whole number >= 1"),
        ({"meta": {"href": "ftp://x"}}, "meta.href: expected an http or https address"),
        ({"sides": {"white": {}}}, "sides: has the unknown key `white`"),
        (sides(style="chess\n"), "sides.first.style: expected a style's name"),
        (sides(elo=1.5), "sides.first.elo: expected a whole number"),
        (sides(periods=[{}]), "sides.first.periods[0]: lacks the key `time`"),
        (sides(periods=[{"time": 1, "moves": 0}]), "periods[0].moves: expected a whole number"),
    ],
)
def test_refusals_name_the_key_and_the_schema_agrees(keys, message):
    record = {"setup": SETUP, **keys}
    with pytest.raises(cb.RecordError) as caught:
        cb.loads(json.dumps(record))
    assert message in str(caught.value)
    assert caught.value.code == "schema"
    assert not SCHEMA.is_valid(record)


def test_the_schema_is_a_schema():
    SCHEMA.check_schema(cb.json_schema())
    assert not SCHEMA.is_valid({})


@pytest.mark.parametrize("date", ["yesterday", "2025-13-01", "27/01/2025", ""])
def test_a_date_is_iso_8601(date):
    with pytest.raises(cb.RecordError, match="is not an ISO 8601 date"):
        cb.Game.from_dict({"setup": SETUP, "meta": {"started_at": date}})


@pytest.mark.parametrize("seconds", [float("inf"), float("nan")])
def test_seconds_are_finite(seconds):
    with pytest.raises(cb.RecordError, match=r"moves\[0\]\[1\]: expected a"):
        cb.Game.from_dict({"setup": SETUP, "moves": [["a1-a2", seconds]]})


def test_the_limits():
    with pytest.raises(cb.TooLargeError, match="2,000,000 plies"):
        cb.Game.from_dict({"setup": SETUP, "moves": [["...", 0]] * 2_000_001})
    with pytest.raises(cb.TooLargeError, match="200 levels"):
        cb.Game.from_dict({"setup": SETUP, "mine": json.loads("[" * 200 + "]" * 200)})
