"""`game.tags`, and edits of the headers that are kept in `meta`."""

import copy
import pickle
import warnings
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.formats import writing

FIXTURES = Path(__file__).parents[1] / "fixtures"
CHESS, SHOGI = ("pgn", "pcn", "jsonl", "pcn-plies"), ("kif", "ki2", "csa", "pcn", "pcn-plies")
WRITTEN_AS = {
    **dict.fromkeys(("game.pgn", "game.pcn", "makruk.pgn", "later.json"), CHESS),
    **dict.fromkeys(("game.kif", "game.ki2", "game.csa", "game.jkf", "game.usi"), SHOGI),
    **dict.fromkeys(("xiangqi.pgn", "game.wxf", "game.dhtmlxq"), (*CHESS, "dhtmlxq")),
}
OPEN = """[White "A"] [Black "B"] [Result "1-0"] [Termination "Time forfeit"] [TimeControl "60"]
[Date "2024.01.02"] [UTCDate "2024.01.02"] [UTCTime "10:00:00"]
1. e4 {[%emt 0:00:20]} e5 {[%emt 0:00:30]} 1-0"""
MATE = "1. f3 e5 2. g4 Qh4# 0-1"


def through(game, to):
    with warnings.catch_warnings(action="ignore", category=cb.ConversionWarning):
        return cb.loads(cb.dumps(game, to))


@pytest.mark.parametrize("name", WRITTEN_AS)
def test_an_edit_shows_in_the_fields_and_in_every_format(name):
    game = cb.load(FIXTURES / name)
    edits = {"White": "Élan", "Black": "乙", "Event": "Cup", "Site": "Oslo", "Date": "2020.03.04"}
    game.tags.update(edits)
    assert (game.sides["first"]["name"], game.meta["location"]) == ("Élan", "Oslo")
    for to in WRITTEN_AS[name]:
        again = through(game, to)
        assert again.meta["started_at"].startswith("2020-03-04"), to
        assert {key: again.tags[key].replace("-", ".") for key in edits} == edits, to


@pytest.mark.parametrize("name", WRITTEN_AS)
def test_a_deleted_name_is_nowhere(name):
    game = cb.load(FIXTURES / name)
    game.tags["White"] = "Secret"
    game = through(game, WRITTEN_AS[name][0])
    del game.tags["White"]
    assert "White" not in game.tags and "name" not in game.sides["first"]
    assert not [to for to in WRITTEN_AS[name] if "Secret" in writing.write(game, to).text]


@pytest.mark.parametrize("name", WRITTEN_AS)
def test_it_is_a_mapping(name):
    game = cb.load(FIXTURES / name)
    before, tags = copy.deepcopy(game), game.tags
    assert len(tags) == len(dict(tags)) and 3 not in tags and tags.get("Nothing") is None
    tags.update(dict(tags))
    assert game == before
    tags["Annotator"] = "Coach"
    own = "csa" if name == "game.csa" else WRITTEN_AS[name][0]
    assert [through(game, to).tags["Annotator"] for to in (own, "pcn")] == ["Coach"] * 2
    tags.clear()
    assert set(tags) <= {"Result"} and cb.check(game).valid and game.moves == before.moves


def test_it_shows_a_field_that_has_changed():
    game = cb.loads(OPEN)
    game.sides["second"] |= {"name": "C", "elo": 1500}
    game.winner, game.status = "none", cb.Status.AGREEMENT
    names = "Black", "BlackElo", "Result", "Termination"
    assert [game.tags[name] for name in names] == ["C", "1500", "1/2-1/2", "agreement"]


def test_each_formats_own_names_work():
    game = cb.loads("先手：甲\n戦型：矢倉\n開始日時：2020/01/02\n▲７六歩")
    assert dict(game.tags) == {"White": "甲", "Date": "2020.01.02", "戦型": "矢倉"}
    assert [game.tags[name] for name in ("先手", "N+", "white", "Opening")] == [*"甲甲甲", "矢倉"]
    game.tags.update({"後手": "乙", "開始日時": "2021/03/04 05:06:07", "持ち時間": "10分+30秒"})
    assert game.meta["started_at"] == "2021-03-04T05:06:07"
    assert game.sides["second"]["periods"] == [{"time": 600}, {"time": 30, "moves": 1}]
    assert "N-乙\n" in cb.dumps(game, "csa") and "持ち時間：10分+30秒" in cb.dumps(game, "kif")
    game.tags["Site"] = "https://example.org"
    assert "場所：https://example.org" in cb.dumps(game, "kif")


def test_xiangqis_first_side_is_red_and_its_notation_can_be_chosen():
    game = cb.loads("1. h2e2 h9g7 *")
    game.tags.update(White="甲", WhiteElo="2000", Format="Chinese")
    assert dict(game.tags) == {"Red": "甲", "RedElo": "2000", "Format": "Chinese"}
    assert "1. 炮二平五" in cb.dumps(game, "pgn")


def test_the_result_and_the_clock_follow_their_tags():
    game = cb.loads(OPEN)
    game.tags["Termination"] = "B resigned"
    assert (game.status, game.winner) == ("resignation", "first")
    game.tags["Result"] = "½-½"
    assert (game.status, game.winner, "Termination" in game.tags) == (None, "none", False)
    game.tags["TimeControl"] = "90+1"
    assert through(game, "pgn").sides["first"]["periods"] == [{"time": 90, "inc": 1}]
    game.tags.update(Result="*", TimeControl="-")
    assert (through(game, "pgn").winner, game.sides["first"].get("periods")) == (None, None)


@pytest.mark.parametrize(
    ("text", "name", "value", "why"),
    [
        (OPEN, "WhiteElo", "strong", "a whole number"),
        (OPEN, "Date", "01/02/2024", "a date"),
        (OPEN, "Date", "2023.02.29", "a date"),
        (OPEN, "開始日時", "yesterday", "a date"),
        (OPEN, "UTCTime", "25:00:00", "a time"),
        (OPEN, "Result", "2-0", "1-0, 0-1"),
        (OPEN, "Termination", "agreement", "the result is 1-0"),
        (OPEN, "Termination", "checkmate", "not in check"),
        (OPEN, "TimeControl", "5 minutes", "seconds"),
        (OPEN, "TimeControl", "10", "the flag"),
        (OPEN, "White", "a\nb", "more than one line"),
        (OPEN, "White", "a\0", "control character"),
        (OPEN, "My tag", "x", "a tag's name"),
        (OPEN, "FEN", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "setup"),
        (OPEN, "Variant", "Crazyhouse", "setup"),
        (MATE, "Result", "1-0", "second wins"),
        (MATE, "Result", "*", "check"),
        (MATE, "Termination", "resignation", "check"),
        ("1. h2e2 *", "Format", "SAN", "ICCS"),
        ("▲７六歩", "手合割", "角落ち", "setup"),
        ("▲７六歩", "a：b", "x", "colon"),
    ],
)
def test_a_wrong_edit_raises_and_changes_nothing(text, name, value, why):
    game = cb.loads(text)
    with pytest.raises(cb.RecordError, match=f"the tag '{name}' cannot be .*{why}"):
        game.tags[name] = value
    assert game == cb.loads(text)


@pytest.mark.parametrize(("name", "value"), [("WhiteElo", 1500), ("White", None), (1, "x")])
def test_only_text_goes_in(name, value):
    with pytest.raises(TypeError, match="expected text"):
        cb.loads(OPEN).tags[name] = value


@pytest.mark.parametrize(
    "again",
    [lambda game: game, lambda game: through(game, "pcn"), lambda g: pickle.loads(pickle.dumps(g))],
)
@pytest.mark.parametrize(
    ("name", "key", "header"),
    [
        ("game.pgn", "pgn_tags", "White"),
        ("game.kif", "kif_tags", "先手"),
        ("game.csa", "csa_tags", "N+"),
    ],
)
def test_an_edit_of_the_kept_headers_counts_unless_the_field_is_edited_too(
    name, key, header, again
):
    for to in WRITTEN_AS[name]:
        game = again(cb.load(FIXTURES / name))
        game.meta[key][header] = "Header"
        assert through(again(game), to).sides["first"]["name"] == "Header"
        game.meta[key][header], game.sides["first"]["name"] = "Again", "Field"
        assert through(again(game), to).sides["first"]["name"] == "Field"


def test_an_edit_of_the_kept_result_counts_unless_the_board_belies_it():
    game = cb.loads(OPEN)
    game.meta["pgn_tags"]["Result"] = "0-1"
    assert through(game, "pgn").winner == "second"
    game = cb.loads(f'[Result "0-1"] {MATE}')
    with pytest.warns(cb.EditWarning, match="an edit of meta.pgn_tags"):
        game.meta["pgn_tags"]["Result"] = "1-0"
    assert cb.dumps(game, "pgn").endswith("0-1\n")


def test_another_games_headers_do_not_bring_its_result():
    old = cb.loads(OPEN)
    made, given = cb.Game(old.setup, meta=dict(old.meta)), cb.Game(old.setup)
    given.meta["pgn_tags"] = old.meta["pgn_tags"]
    assert (through(made, "pgn").winner, through(given, "pgn").winner) == (None, None)
    assert given.tags["White"] == "A"


def test_a_result_that_a_cut_has_cleared_can_be_given_again():
    game = cb.loads(OPEN)
    with pytest.warns(cb.EditWarning):
        game.mainline()[0].cut()
    game.winner = "first"
    assert through(game, "pgn").winner == "first"


@pytest.mark.parametrize("name", ["Date", "Site"])
def test_no_other_tag_brings_a_deleted_one_back(name):
    facts = {"started_at": "2025-01-27T15:00:00Z", "location": "Oslo", "href": "https://a.example"}
    game = cb.Game(cb.Board.start().feen(), meta=facts)
    del game.tags[name]
    assert name not in game.tags and game.tags["Link"] == "https://a.example"
