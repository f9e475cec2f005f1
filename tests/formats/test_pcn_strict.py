"""PCN as Sashité's own library takes it. `refusals` restates its checks of the header."""

import json
import re

import pytest
from games import random_game

import crossboard as cb

MOMENT = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?"
KEYS = {"setup", "moves", "status", "draw_offered_by", "winner", "meta", "sides"}


def refusals(document):
    meta = document.get("meta", {})
    yield from document.keys() - KEYS
    patterns = {"started_at": MOMENT, "href": "https?://.+"}
    for key in meta.keys() & {"name", "event", "location", *patterns}:
        if not (
            isinstance(meta[key], str) and re.fullmatch(patterns.get(key, "(?s).*"), meta[key])
        ):
            yield key
    for player in document.get("sides", {}).values():
        yield from player.keys() - {"style", "name", "elo", "periods"}
        for period in player.get("periods", ()):
            yield from (key for key in ("time", "inc") if type(period.get(key, 0)) is not int)


@pytest.mark.parametrize("to", ["pcn", "jsonl"])
@pytest.mark.parametrize("day", ["2025-01-27", "2025-01", "2025", "20250127"])
@pytest.mark.parametrize("format", [None, "pcn"])
def test_a_date_alone_travels_under_our_key(to, day, format):
    game = random_game("chess", plies=2)
    game.meta = {"started_at": day, "event": "E"}
    text = cb.dumps(game, to)
    assert json.loads(text)["meta"] == {"crossboard_date": day, "event": "E"}
    assert game.meta["started_at"] == day and cb.loads(text, format=format) == game
    assert cb.loads("// read with care\n" + text) == game


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("2025-01-27T15:00:00.5+09:00", "2025-01-27T15:00:00.5+09:00"),
        ("2025-01-27 15:00", "2025-01-27T15:00:00"),
        ("20250127T150000Z", "2025-01-27T15:00:00+00:00"),
    ],
)
def test_a_time_is_written_in_full(given, written):
    game = cb.Game(cb.Board.start().feen(), meta={"started_at": given})
    assert json.loads(cb.dumps(game))["meta"] == {"started_at": written}


def test_whole_seconds_are_integers_and_a_scheme_is_in_lower_case():
    game = random_game("chess", plies=2)
    game.meta = {"href": "HTTPS://example.org/A"}
    game.sides["first"]["periods"] = [{"time": 180.0, "inc": 2.0}]
    game.sides["second"]["periods"] = [{"time": 0.5}]
    text = cb.dumps(game)
    assert '{"time": 180, "inc": 2}' in text and '{"time": 0.5}' in text
    assert json.loads(text)["meta"] == {"href": "https://example.org/A"}


def test_the_converted_corpus_has_nothing_that_it_refuses(corpus):
    folders = "pgn", "shogi", "xiangqi", "makruk"
    games = [game for name in folders for game in cb.read(corpus / name) if cb.check(game).valid]
    assert games
    for game in games:
        text = cb.dumps(game, "jsonl")
        assert list(refusals(json.loads(text))) == [], game.source
        assert cb.loads(text) == game, game.source


def test_a_style_s_name_is_written_in_letters_and_read_both_ways():
    game = cb.Game.from_board(cb.Board.chess960(7))
    for to in "pcn", "jsonl":
        text = cb.dumps(game, to)
        assert [side["style"] for side in json.loads(text)["sides"].values()] == [
            "CHESSNINESIXZERO",
            "chessninesixzero",
        ]
        assert cb.loads(text) == cb.loads(json.dumps(game.to_dict())) == game
    assert cb.Board.start("chessninesixzero").styles[0].name == "chess960"
