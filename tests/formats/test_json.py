"""PCN alone, in an array, one after another, and one a line."""

import io
import json
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.formats.stream.cutting import BLOCK_BYTES

FIXTURES = Path(__file__).parent.parent / "fixtures"
TEXT = (FIXTURES / "game.pcn").read_text(encoding="utf-8")
LINE = json.dumps(json.loads(TEXT))
GAME = cb.loads(TEXT)


def read(text):
    return list(cb.read(io.BytesIO(text.encode())))


def messages(games):
    return [problem.message for game in games for problem in game.problems]


def test_a_record_is_written_as_it_was_read():
    assert cb.dumps(GAME) == TEXT
    assert json.loads(cb.dumps(GAME, "jsonl")) == json.loads(TEXT)


def test_the_array_and_the_lines_hold_the_same_games():
    lines, array = (list(cb.read(FIXTURES / name)) for name in ("games.jsonl", "array.json"))
    assert lines == [cb.load(FIXTURES / "game.pgn"), *array]
    assert all(cb.check(game).valid for game in lines)


@pytest.mark.parametrize(
    "text", [f"[{LINE},{LINE}]", f"[\n{TEXT},\n{TEXT}]\n", TEXT * 2, LINE * 2, f"{LINE}\n\n{LINE}"]
)
def test_every_layout_of_two_games(text):
    assert read(text) == [GAME, GAME]


def test_an_empty_array_has_no_games():
    assert read("[ ]") == []


def test_comments_are_read_with_a_warning():
    (game,) = read("// A title\n" + TEXT.replace('"round": 3', '"round": 3 // the last'))
    assert game == GAME
    assert [problem.severity for problem in game.problems] == ["warning"]


def test_a_syntax_error_has_its_line():
    with pytest.raises(cb.RecordError, match=r"line 4, column \d+: this is not JSON"):
        cb.loads(TEXT.replace('"Club night",', '"Club night"'))


def test_a_broken_line_costs_only_itself():
    first, broken, last = read(f"{LINE}\n{LINE[:90]}\n{LINE}\n")
    assert (first, last, broken.line, cb.check(broken).valid) == (GAME, GAME, 2, False)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"[{LINE} {LINE}]", "comma is missing"),
        (f"[{LINE}, {LINE},]", "comma follows the last"),
        (f"[{LINE}, {LINE}", "no closing ]"),
    ],
    ids=["missing comma", "last comma", "cut short"],
)
def test_a_fault_of_the_array_is_reported_after_its_games(text, words):
    *games, fault = read(text)
    assert games == [GAME, GAME]
    assert words in fault.problems[0].message


def test_a_missing_comma_is_reported_in_any_block_of_a_large_array():
    count = 3 * BLOCK_BYTES // len(LINE)
    games = read("[" + LINE + "\n" + ",\n".join([LINE] * count) + "]")
    assert games.count(GAME) == count + 1
    assert ["comma is missing" in message for message in messages(games)] == [True]


def test_a_missing_comma_is_reported_where_one_block_ends():
    long = json.dumps(json.loads(TEXT) | {"note": "x" * BLOCK_BYTES})
    assert ["comma is missing" in each for each in messages(read(f"[{LINE}\n{long}]"))] == [True]


def test_an_earlier_edition_is_refused_by_name():
    with pytest.raises(cb.RecordError, match="earlier edition") as caught:
        cb.loads('{"setup": "8/8 / C/c", "moves": [["e2", "e4", "C:P"]]}')
    assert caught.value.code == "schema"


def test_moves_given_twice_are_not_lost_in_silence():
    with pytest.raises(cb.RecordError, match="line 1: the key 'moves' is given twice"):
        cb.loads('{"setup": "k/K / C/c", "moves": [["a1-a2", 0]], "moves": []}')


@pytest.mark.parametrize(
    "twice",
    [
        '"winner": "first",\n"winner" : "none"',
        '"meta": {"event": "a: b",\n"event": "c"}',
        '"sides": {"first": {"periods": [{"time": 9, "moves": 1,\n"moves": 2}]}}',
    ],
)
def test_any_other_key_given_twice_gets_a_warning(twice):
    game = cb.loads(f'{{"setup": "k2/3/2K / C/c", "moves": [["c1-c2", 0]], {twice}}}')
    (warning,) = cb.check(game, "format").problems
    assert warning.message.startswith("line 2: the key")
    assert warning.message.endswith("is given twice; the last is taken")


def test_a_key_may_stand_in_several_objects():
    meta = '{"setup": "\\u003a", "a": [{"setup": 1}, {"setup": 2}]}'
    assert cb.loads(f'{{"setup": "k2/3/2K / C/c", "meta": {meta}}}').problems == ()


def test_a_fraction_of_5000_digits_is_too_large():
    with pytest.raises(cb.TooLargeError, match="5,000 digits"):
        cb.loads('{"setup": "k/K / C/c", "moves": [["a1-a2", 0.' + "9" * 5000 + "]]}")


def test_an_array_cut_short_in_a_record_gives_one_error():
    (game,) = cb.read(io.BytesIO(b'[{"setup": "k/K / C/c", "moves": [["a1'))
    assert cb.check(game).errors[0].code == "syntax"
