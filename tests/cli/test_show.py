"""`crossboard show`, in the terminal and to each kind of file."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browser import watched_tab
from PIL import Image
from playwright.sync_api import expect

import crossboard as cb

EXAMPLES = Path(__file__).parents[2] / "examples"
CHESS = cb.Board.start().feen()
FAULTY = json.dumps({"setup": CHESS, "moves": [["e2-e4", 0], ["e7-e3", 0], ["a2-a3", 0]]})


def test_a_game_is_shown_with_its_moves_clocks_hands_and_result(cli):
    done = cli("show", EXAMPLES / "chess-shogi.pcn", "--ply", 20)
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert (done.returncode, lines[-1]) == (0, "Gote wins: White is checkmated")
    assert "> 10… ５七桂成 f5-e3=+n 4.4s" in lines
    top = lines.index("Gote (shogi) 0:30 30 s a move")
    assert lines[top + 1 : top + 3] == ["holds 歩", "9 8 7 6 5 4 3 2 1"]
    assert lines[top + 9] == "3 . . . . v圭 ♘ ♙ . . 七"
    assert lines[top + 13] == "> White (chess) 2:34 3 min + 2 s"


def test_comments_and_variations_are_shown(cli):
    done = cli("show", EXAMPLES / "club.pgn")
    assert "+2.1  {The pinned knight moves anyway.}" in done.stdout
    assert "| 5… dxe5 6. Qxg4 {Black loses only a pawn.}" in done.stdout
    assert "choose another with --game" in done.stderr


def test_a_fallen_flag_shows_on_the_clock(cli):
    done = cli("show", EXAMPLES / "loss-on-time.pcn")
    assert (done.returncode, "> Black (chess)  0:00" in done.stdout) == (0, True)


@pytest.mark.parametrize(
    ("subject", "line"),
    [
        ("ogi/xiangqi", "~  ~  ~"),
        ("4k3/8/8/8/8/8/8/R3K3 b - - 0 1", "> Second (chess)"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 2P 1", "holds 2歩"),
        ("-Zb/2 / U/u", "not refereed: no style has the letter U"),
    ],
)
def test_a_position_needs_no_file(cli, subject, line):
    done = cli("show", subject)
    assert (done.returncode, line in done.stdout) == (0, True)


def test_a_game_is_drawn_as_far_as_its_fault_or_mechanically_beyond(cli):
    done = cli("show", "-", input=FAULTY)
    assert (done.returncode, done.stdout.count("error: ply 2: e7-e3")) == (1, 1)
    assert "not played" in done.stdout
    assert "a2-a3" not in done.stdout
    done = cli("show", "-", "--mechanical", input=FAULTY)
    assert (done.returncode, "> 3  a2-a3" in done.stdout) == (0, True)


def test_where_glyphs_cannot_be_printed_letters_and_pan_are(cli):
    game = cb.load(EXAMPLES / "chess-shogi.pcn")
    game.meta.clear()
    game.meta["name"] = "A game"
    done = cli("show", "-", input=cb.dumps(game), env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert "30...  " in done.stdout
    assert "\\" not in done.stdout


def test_names_and_comments_stay_text(cli):
    text = "\x1b[2J[red]x"
    meta = {"name": text, "event": text, "annotations": {"comments": {"1": [text]}}}
    record = {"setup": CHESS, "moves": [["e2-e4", 0]], "meta": meta}
    record["sides"] = {"first": {"name": text}}
    done = cli("show", "-", input=json.dumps(record))
    assert ("\x1b" in done.stdout, done.stdout.count(r"\x1b[2J[red]x")) == (False, 4)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["chess/shoggi"], "did you mean 'shogi'"),
        (["my games/lost.pcn"], "No such file"),
        (["chess", "-o", "board.jpg"], "must end in"),
        ([EXAMPLES / "chess.pcn", "--ply", 14], "as far as ply 13"),
        ([EXAMPLES / "club.pgn", "--game", 4], "there is no game 4"),
    ],
)
def test_what_cannot_be_shown_is_said(cli, arguments, reason):
    done = cli("show", *arguments)
    assert (done.returncode, reason in done.stderr) == (2, True)


def test_the_suffix_picks_the_kind_of_picture(cli, tmp_path):
    for name in "a.svg", "a.PNG", "a.gif":
        done = cli("show", EXAMPLES / "xiangqi.pcn", "--ply", 3, "--size", 200, "-o", name)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().get("width") == "200"
    with Image.open(tmp_path / "a.PNG") as png, Image.open(tmp_path / "a.gif") as gif:
        assert (png.format, png.width, gif.n_frames) == ("PNG", 200, 4)


def test_a_page_of_many_games_works_in_chromium(chromium, cli, tmp_path):
    games = [next(cb.read(EXAMPLES / name)) for name in ("club.pgn", "loss-on-time.pcn")]
    lines = "".join(cb.dumps(game, "jsonl") for game in games) + FAULTY
    done = cli("show", "-", "--ply", 9, "-o", "games.html", input=lines)
    assert "game 3 is drawn with its fault" in done.stderr
    with watched_tab(chromium) as tab:
        tab.goto((tmp_path / "games.html").as_uri())
        current = tab.locator(".move[aria-current]")
        expect(current).to_contain_text("Nxe5! +2.1")
        expect(tab.locator(".moves")).not_to_contain_text("%eval")
        tab.keyboard.press("ArrowRight")
        expect(current).to_contain_text("Bxd1??")
        tab.keyboard.press("]")
        expect(tab.locator(".result")).to_have_text("White wins: Black ran out of time")
        expect(tab.locator("#errors li")).to_have_count(0)
        tab.keyboard.press("]")
        expect(tab.locator("#errors li")).to_have_count(1)
