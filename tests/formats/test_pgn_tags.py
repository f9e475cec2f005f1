"""The tag section that we write: the standard's export form, and what xqbase's reader wants."""

import re

import pytest
from games import random_game

import crossboard as cb
from crossboard.formats import writing

ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
KNIGHTS = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8"


def game_with(moves="1. e4 e5 *", **tags):
    return cb.loads("".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + moves)


def written(game):
    return dict(re.findall(r'^\[(\S+) "(.*)"\]$', cb.dumps(game, "pgn"), re.MULTILINE))


def test_the_roster_comes_first_and_the_rest_in_the_order_of_ascii():
    tags = written(game_with(WhiteElo="1500", Black="B", ECO="C20", Event="", Annotator="100%s"))
    assert list(tags) == [*ROSTER, "Annotator", "ECO", "WhiteElo"]
    assert list(tags.values())[:8] == ["?", "?", "????.??.??", "?", "?", "B", "*", "100%s"]


@pytest.mark.parametrize(
    ("text", "date", "others"),
    [
        ("2024.01.02", "2024.01.02", {}),
        ("????.02.29", "????.02.29", {}),
        ("2024-1-2", "2024.01.02", {}),
        ("2024年1月2日", "2024.01.02", {}),
        ("2024", "2024.??.??", {}),
        ("2024.05.00", "2024.05.??", {"DateText": "2024.05.00"}),
        ("", "????.??.??", {}),
        ("2024-01-02 15:04:05", "2024.01.02", {"Time": "15:04:05"}),
        ("01/02/2024", "????.??.??", {"DateText": "01/02/2024"}),
        ("2023.02.29", "????.??.??", {"DateText": "2023.02.29"}),
        ("1851, in June", "1851.??.??", {"DateText": "1851, in June"}),
    ],
)
def test_a_date_is_well_formed_and_nothing_of_it_is_lost(text, date, others):
    game = game_with(Date=text)
    tags = written(game)
    assert (tags["Date"], {n: tags[n] for n in tags if n not in ROSTER}) == (date, others)
    assert cb.loads(cb.dumps(game, "pgn")).meta.get("started_at") == game.meta.get("started_at")


@pytest.mark.parametrize("started_at", ["2020-03-04", "20200304", "2020-W10-3"])
def test_a_new_date_takes_the_old_time_with_it(started_at):
    game = game_with(Date="2024.01.02", UTCDate="2024.01.02", UTCTime="10:00:00")
    game.meta["started_at"] = started_at
    assert cb.loads(writing.write(game, "pgn").text).meta["started_at"] == "2020-03-04"


@pytest.mark.parametrize(
    ("status", "winner", "word"),
    [
        ("resignation", "first", "normal"),
        ("agreement", "none", "normal"),
        ("repetition", "none", "normal"),
        ("time_limit", "second", "time forfeit"),
        ("illegal_move", "second", "rules infraction"),
    ],
)
@pytest.mark.parametrize("before", [{}, {"Termination": "B won on time"}])
def test_termination_has_the_standards_word_and_the_status_comes_back(status, winner, word, before):
    game = game_with(f"{KNIGHTS} *", **before)
    game.status, game.winner = cb.Status(status), winner
    again = cb.loads(cb.dumps(game, "pgn"))
    assert (written(game)["Termination"], again.status, again.winner) == (word, status, winner)
    assert written(again) == written(game)


@pytest.mark.parametrize(
    ("words", "word", "details"),
    [
        ("Normal", "Normal", None),
        ("Rules infraction", "Rules infraction", None),
        ("A won by resignation", "normal", "A won by resignation"),
        ("A won - game abandoned", "abandoned", "A won - game abandoned"),
        ("power cut", "normal", "power cut"),
    ],
)
def test_other_words_for_the_ending_go_to_the_details(words, word, details):
    game = game_with("1. e4 1-0", Termination=words)
    tags = written(game)
    assert (tags["Termination"], tags.get("TerminationDetails")) == (word, details)
    assert cb.loads(cb.dumps(game, "pgn")).status == game.status


@pytest.mark.parametrize(
    ("stated", "result", "text"),
    [("½-½", "1/2-1/2", None), ("+/-", "1-0", "+/-"), ("0-0", "*", "0-0")],
)
def test_a_result_is_one_of_the_four(stated, result, text):
    tags = written(game_with(stated, Result=stated))
    assert (tags["Result"], tags.get("ResultText")) == (result, text)


def test_a_fen_comes_with_its_setup_tag():
    assert written(game_with("*", FEN="4k3/8/8/8/8/8/8/R3K3 w - - 0 1"))["SetUp"] == "1"


@pytest.mark.parametrize("site", ["?", "https://www.pychess.org/x"])
def test_xiangqi_is_written_for_xqbases_reader(site):
    game = game_with(
        "1. 炮二平五 马８进７ *", Site=site, White="A", WhiteElo="9", Variant="xiangqi"
    )
    game.tags["Format"] = "ICCS"
    text, tags = cb.dumps(game, "pgn"), written(game)
    assert text.startswith('[Game "Chinese Chess"]\n[Event ') and "1. H2-E2 H9-G7 *" in text
    assert (tags["Red"], tags["RedElo"], tags["Format"]) == ("A", "9", "ICCS")
    again = cb.loads(text)
    assert (again.moves, again.sides, again.problems) == (game.moves, game.sides, ())


@pytest.mark.parametrize(
    ("style", "to"), [("chess", "pgn"), ("chess", "fen"), ("xiangqi", "dhtmlxq")]
)
def test_hands_that_a_fen_cannot_hold_are_named(style, to):
    game = random_game(style, plies=0)
    assert writing.write(game, to).left_out == []
    game.setup = game.setup.replace(" / ", " r/ ")
    assert writing.write(game, to).left_out == ["captured pieces in hand"]
