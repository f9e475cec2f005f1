"""Fairy-Stockfish's variants.ini: what is played as it plays it, and what is refused."""

import pickle
import random
import subprocess
import sys
from pathlib import Path

import pyffish
import pytest
from fairy_oracle import play_beside_pyffish

import crossboard as cb
from crossboard.styles import registry
from crossboard.styles.fairy import sections

INI = Path(__file__).with_name("variants.ini")
PLAYABLE = [name for name in sections.sections_in(INI.read_text(), {}) if name != "four-in-a-row"]
# pyffish writes the first two's castling rights otherwise, and the last needs a rule that we lack.
PARENTS = sorted(
    sections.games_of_the_engine().keys() - {"fischerandom", "caparandom", "placement"}
)
CHILDREN = "".join(f"[child-of-{name}:{name}]\n" for name in PARENTS)
pyffish.load_variant_config(INI.read_text() + CHILDREN)


@pytest.fixture(autouse=True)
def _forget():
    yield
    registry.forget_user_styles()


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "variants.ini").write_bytes(text.encode(encoding))
        return cb.load_style(tmp_path / "variants.ini")

    return load


@pytest.mark.parametrize("name", PLAYABLE)
def test_a_section_is_played_as_pyffish_plays_it(name):
    cb.load_style(INI)
    board = play_beside_pyffish(name, random.Random(1), 80)
    for format in "pcn", "pgn":
        assert cb.loads(cb.dumps(cb.Game.from_board(board), format)).board() == board


@pytest.mark.parametrize("parent", PARENTS)
def test_a_child_of_each_of_the_engines_games(parent, load):
    load(CHILDREN)
    assert play_beside_pyffish(f"child-of-{parent}", random.Random(1), 16).ply


def test_the_engines_own_file(corpus):
    cb.load_style(corpus / "variants" / "fairy-stockfish.ini")
    assert sum(registry.is_users(registry.get_style(name)) for name in cb.style_names()) >= 90


def test_a_section_that_is_refused_stops_no_other():
    assert cb.load_style(INI).name == "gate-and-drop"
    assert cb.style_names()[-len(PLAYABLE) :] == PLAYABLE
    with pytest.raises(cb.StyleError, match=r"\[four-in-a-row\] cannot be played: connectN: "):
        cb.Board.start("four-in-a-row")
    with pytest.raises(cb.CrossboardError, match="connectN"):
        cb.loads('[Variant "Four-in-a-row"]\n\n1. P@a1 *')


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("[a:ataxx]", r"\[a:ataxx\]: its parent is no game that is known here"),
        (
            "[a:chess]\nmustCaptur = true",
            "mustCaptur: there is no such key; did you mean 'mustCapture'",
        ),
        ("[a:chess]\nmustCapture = yes", "mustCapture: cannot read 'yes'"),
        ("[a:chess]\nmustCapture", "line 2: write 'mustCapture' as key = value"),
        ("[a:chess]\ncheckmateValue = win", "checkmateValue: "),
        ("[a:chess]\nflagPiece = z", "flagPiece: cannot read 'z'; no piece has the letter 'z'"),
        ("[a:chess]\nmaxFile = 9", "startFen: make it 9×8"),
        ("[a:chess]\ncustomPiece1 = n:CC", "customPiece1: Fairy-Stockfish does not play 'CC'"),
        ("[a:chess]\ncustomPiece1 = n:fsK", "customPiece1: Fairy-Stockfish does not play 'fsK'"),
        ("[a:chess]\nstartFen = k*6/8/8/8/8/8/8/K7 w", "startFen: it has walls"),
    ],
)
def test_a_refusal_names_its_key(lines, reason, load):
    assert load(lines) is None
    with pytest.raises(cb.StyleError, match=reason):
        cb.Board.start("a")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(encoding, load):
    text = "; Échecs\r\n\r\n  [Mine : chess]  # à moi\r\nmustCapture=true\r\n"
    assert load(text, encoding).captures.compulsory


def test_a_section_cannot_take_the_place_of_chess(load):
    load("[chess:giveaway]\n")
    assert not registry.get_style("chess").captures.compulsory


def test_two_names_that_a_record_could_not_tell_apart(load):
    load("[mini-game:chess]\n[minigame:atomic]\n")
    with pytest.raises(cb.StyleError, match="could not tell minigame from mini-game"):
        cb.Board.start("minigame")


def test_a_long_line_of_parents_is_no_recursion(load):
    load("[a0:chess]\n" + "".join(f"[a{n + 1}:a{n}]\n" for n in range(5000)))
    assert cb.Board.start("a5000").perft(2) == 400


def test_a_file_past_the_limit_is_refused(load):
    with pytest.raises(cb.StyleError, match="past the limit"):
        load("[a:chess]\n" + "#" * registry.MAX_INI_BYTES)


def test_two_armies_are_known_in_another_process():
    cb.load_style(INI)
    board = cb.Board.start("raiders")
    assert [style.name for style in board.styles] == ["raiders-white", "raiders"]
    data = pickle.dumps(board)
    registry.forget_user_styles()
    assert pickle.loads(data).perft(1) == 30


def test_the_engine_takes_a_variant_path():
    lines = (
        f"uci\nsetoption name VariantPath value {INI}\nsetoption name UCI_Variant value 6x6-coins\n"
    )
    said = subprocess.run(
        [sys.executable, "-m", "crossboard", "engine"],
        input=f"{lines}position startpos\ngo nodes 200\nisready\n",
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    cb.load_style(INI)
    assert "var 6x6-coins" in said
    assert cb.Board.start("6x6-coins").is_legal(said.split("bestmove ")[1].split()[0])
