import copy
import json
import re
import tomllib
from pathlib import Path

import msgspec
import pytest
from games import random_game
from hypothesis import given
from hypothesis import strategies as st

import crossboard as cb
from crossboard.errors import ConversionError, CrossboardError, RecordError, TooLargeError
from crossboard.formats.base import ReadOptions
from crossboard.formats.json import games as json_games
from crossboard.formats.pcn import first_edition
from crossboard.formats.pcn.later_edition import toml
from crossboard.formats.pcn.later_edition.writing import write
from crossboard.record.lines import Line, Node, line_of, tree_of
from crossboard.referee.check import check

FIXTURES = Path(__file__).parent.parent / "fixtures"
LATER = json.loads((FIXTURES / "later.json").read_text())
FEEN = LATER["setup"]["feen"]


def read(text):
    reader = json_games if text.startswith("{") else toml
    return cb.Game._of(reader.read(text, 1, ReadOptions()))


def read_document(**sections):
    return read(json.dumps({"setup": {"feen": FEEN}, **sections}))


def assert_survives_pcn(text):
    document = json.loads(text) if text.startswith("{") else tomllib.loads(text)
    written = write(read(first_edition.write(read(text)).text))
    assert json.loads(written.text) == msgspec.to_builtins(document)
    assert written.left_out == []


def assert_survives_the_edition(record):
    written = write(record)
    assert read(written.text) == record
    assert written.left_out == []
    return json.loads(written.text)


def test_each_key_finds_its_place():
    record = read(json.dumps(LATER))
    assert record.moves == [("b7+a8=Q", 1.25), ("e8-e7", 70), ("e1-e2", 0)]
    assert record.winner == "first"
    assert record.meta["location"] == "A test"
    assert record.meta["href"] == "https://example.org/game"
    assert record.meta["round_label"] == "4.2"
    assert record.sides["first"]["style"] == "CHESS"
    assert record.sides["second"]["periods"] == [{"time": 60, "inc": 0.5}, {"time": 30, "moves": 1}]
    first, second, _ = line_of(record.game_tree)
    assert (first.glyphs, first.comments, first.variations) == ([1], ["The rook is lost."], [])
    (variation,) = second.variations
    assert (variation.name, variation.comments) == ("Towards the corner", ["No better."])
    assert variation[1].variations[0][0].action == "a8-d5"
    assert not check(record).problems


def test_a_game_without_times_has_no_clock():
    record = read((FIXTURES / "later.toml").read_text())
    assert record.meta["untimed"] is True
    assert (record.meta["round"], record.meta["started_at"]) == (3, "2024-05-06T07:08:09Z")
    assert record.sides == {}
    assert check(record).status == "checkmate"


@pytest.mark.parametrize("name", ["later.json", "later.toml"])
def test_a_document_survives_pcn(name):
    assert_survives_pcn((FIXTURES / name).read_text())


def test_published_documents_survive_pcn(corpus):
    for path in corpus.glob("pcn/current-*"):
        assert_survives_pcn(path.read_text("utf-8"))


@pytest.mark.parametrize(
    "sections",
    [
        {"plies": [], "meta": {}, "links": [], "sides": {"first": {}}, "outcome": {}},
        {"plies": [{"pmn": "e1-e2", "elapsed_ms": 0, "comment": "", "variations": []}]},
        {"plies": [{"pmn": "nonsense", "assessment": None}], "outcome": {"result": "*"}},
        {"meta": {"round": 3, "location": 5, "href": "x", "annotations": 1, "untimed": True}},
        {"status": "odd", "moves": 3, "custom": None},
        {"setup": {"feen": FEEN, "fen": "other"}, "links": [{"href": "urn:x"}]},
        {"sides": {"second": {"variant": "CHESS", "style": 7}}},
        {"periods": [{"duration_ms": 1000, "increment_ms": 0, "time": "short"}]},
    ],
)
def test_odd_documents_survive_pcn(sections):
    assert_survives_pcn(json.dumps({"setup": {"feen": FEEN}, **sections}))


def test_variations_on_the_last_ply_are_kept_with_a_warning():
    plies = [{"pmn": "e1-e2", "variations": [{"plies": [{"pmn": "e8-e7"}]}]}]
    record = read_document(plies=plies)
    assert [(each.severity, each.ply) for each in record.problems] == [("warning", 1)]
    assert_survives_pcn(json.dumps({"setup": {"feen": FEEN}, "plies": plies}))


def test_an_edit_to_the_record_wins_over_what_was_kept():
    record = read(json.dumps(LATER))
    record.winner = "none"
    record.moves[0] = "b7-b8=Q", 2.0
    written = write(record)
    document = json.loads(written.text)
    assert document["outcome"] == {"result": "1/2-1/2"}
    assert document["plies"][0]["pmn"] == "b7-b8=Q"
    assert written.left_out == ["the file's earlier outcome"]


@pytest.mark.parametrize("pair", [("chess", "shogi"), ("xiangqi", "makruk"), ("ogi", "ogi")])
def test_a_game_of_any_styles_survives_the_edition(pair):
    record = cb.Game.from_dict(json.loads(first_edition.write(random_game(*pair, timed=True)).text))
    record.status, record.winner, record.draw_offered_by = "resignation", "second", "first"
    assert_survives_the_edition(record)


@pytest.mark.parametrize(
    ("first", "second", "is_shared"),
    [
        ([{"time": 60, "moves": 40, "carry": True}], None, True),
        ([{"time": 60}], [{"time": 30}], False),
        ([{"time": 30, "moves": 1, "inc": 2}], None, False),
        ([{"time": 0.0005}], None, False),
    ],
)
def test_periods_that_the_edition_cannot_say_stay_with_their_side(first, second, is_shared):
    record = cb.Game(
        FEEN, sides={"first": {"periods": first}, "second": {"periods": second or first}}
    )
    assert ("periods" in assert_survives_the_edition(record)) == is_shared


def test_annotations_before_and_on_the_first_ply_survive_the_edition():
    other = Line([Node("e1-d1", 2.0)], ["Or this."], ending="resigns", unread="Kz9")
    record = cb.Game(FEEN)
    record.game_tree = tree_of(Line([Node("e1-e2", 1.0, [], [14, 1], [other])], ["To begin."]))
    assert assert_survives_the_edition(record)["plies"][0]["assessment"] == "good"


def test_a_variation_of_a_variations_first_move_becomes_its_sibling():
    inner = Line([Node("e8-f8")])
    record = cb.Game(FEEN)
    replaced = Node("e8-e7", variations=[Line([Node("e8-d8", variations=[inner])])])
    record.game_tree = tree_of(Line([Node("e1-e2"), replaced]))
    back = line_of(read(write(record).text).game_tree)
    assert [line[0].action for line in back[1].variations] == ["e8-d8", "e8-f8"]


def test_what_is_lost_is_named():
    record = cb.Game(FEEN, [("e1-e2", 0.0004)], meta={"site": 1, "annotations": "mine"})
    record.extra["links"] = "mine"
    keys = "links", "site", "annotations"
    lost = ["fractions of a millisecond", *(f"the custom key {key!r}" for key in keys)]
    assert write(record).left_out == lost


@pytest.mark.parametrize(("depth", "fits"), [(49, True), (50, False), (199, False)])
def test_variations_are_written_only_as_deep_as_they_can_be_read(depth, fits):
    line = Line([Node("e1-e2")])
    for _ in range(depth):
        line = Line([Node("e1-e2"), Node("e8-e7", variations=[line])])
    record = cb.Game(FEEN, meta={"untimed": True})
    record.game_tree = tree_of(line)
    if fits:
        assert_survives_the_edition(record)
    else:
        with pytest.raises(ConversionError, match="nested"):
            write(record)


def test_variations_count_towards_the_limit_on_plies(low_limits):
    variation = {"plies": [{"pmn": "..."}] * 100_000}
    with pytest.raises(TooLargeError):
        read_document(plies=[{"pmn": "...", "variations": [variation]}])


@pytest.mark.parametrize(
    ("sections", "path"),
    [
        ({"setup": {}}, "setup"),
        ({"plies": [{"pmn": "...", "elapsed_ms": -1}]}, "plies[0].elapsed_ms"),
        ({"plies": [{"pmn": "...", "variations": [{"plies": [{}]}]}]}, "variations[0].plies[0]"),
        ({"periods": [{"duration_ms": 1, "plies": 0}]}, "periods[0].plies"),
        ({"sides": {"first": {"elo": "high"}}}, "sides.first.elo"),
        ({"sides": {"first": {"variant": "two words"}}}, "sides.first.variant"),
        ({"meta": {"started_at": "noon"}}, "meta.started_at"),
        ({"outcome": {"result": "2-0"}}, "outcome.result"),
    ],
)
def test_a_mistake_is_named_by_its_key(sections, path):
    with pytest.raises(RecordError, match=re.escape(path + ":")) as caught:
        read_document(**sections)
    assert caught.value.code == "schema"


def test_an_infinity_in_toml_is_refused():
    with pytest.raises(RecordError, match=r"meta\.score: expected a finite number"):
        read(f'setup.feen = "{FEEN}"\nmeta.score = inf')


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


ODD_VALUES = [None, True, -1, 0, 0.5, 1e308, 10**30, "", "x", [], [1], [{}], {}, {"plies": 1}]


@given(st.data())
def test_any_value_anywhere_is_read_and_written_or_refused(data):
    document = copy.deepcopy(LATER)
    holder, key = data.draw(st.sampled_from(list(slots(document))))
    holder[key] = data.draw(st.sampled_from(ODD_VALUES))
    try:
        record = read(json.dumps(document))
        written = write(record)
    except CrossboardError:
        return
    assert len(read(written.text).moves) == len(record.moves)
