"""Whatever is done to a good game, it is read as it was, or it carries a problem."""

import io
import random
import re

import pytest
from games import random_game

import crossboard as cb

pytestmark = pytest.mark.filterwarnings("ignore::crossboard.ConversionWarning")

KINDS = [
    ("chess", "pgn"),
    ("chess", "pgn"),
    ("makruk", "pgn"),
    ("xiangqi", "pgn"),
    ("xiangqi", "dhtmlxq"),
    ("shogi", "kif"),
    ("shogi", "ki2"),
    ("shogi", "csa"),
    ("shogi", "usi"),
]
TITLES = [
    "2024/05/01",
    "N-E Counties League",
    "1/2-1/2",
    "1. Division",
    "Round 3: Orlen - Vasko 1-0",
    "P1 of 3",
    "+1 for this one",
    "V2 of my notes",
    "=== Games ===",
    "第３回 将棋大会",
]
NAMES = [
    ("Карпов Анатолий", "cp1251"),
    ("Карпов", "koi8-r"),
    ("Ñíguez", "cp1252"),
    ("Müller", "cp1252"),
    ("Dvořák Jiří", "cp1250"),
    ("Łukasz Żółć", "cp1250"),
    ("สมชาย", "cp874"),
    ("김민준", "cp949"),
    ("山本太郎", "cp932"),
    ("王小明", "gbk"),
    ("Ida Orlen", "utf-16"),
    ("Müller", "utf-8-sig"),
]
# None of these can turn one move into another, which no reader could notice.
STRAYS = [*")}]([{.,;:\"'“”\xa0–", "]]", " word ", " --- ", "\n> ", "\n\n"]


def good_game(rng, name="Ida Orlen"):
    style, format = rng.choice(KINDS)
    game = random_game(style, plies=rng.randint(6, 30), seed=rng.randrange(1000))
    game.sides.setdefault("first", {})["name"] = name
    return cb.dumps(game, format)


def essence(game):
    return game.setup, [action for action, _ in game.moves]


def assert_clean_or_doubted(data, text, name="Ida Orlen"):
    """A game that differs from the clean one says why, and has no move that the clean one lacks.
    A typo in a tag's own name makes another tag, so the player's may be anywhere."""
    games, (setup, moves) = list(cb.read(io.BytesIO(data))), essence(cb.loads(text))
    problems = [problem for game in games for problem in game.problems]
    if [essence(game) for game in games] != [(setup, moves)]:
        assert problems and all(problem.line for problem in problems if problem.ply)
        # A null move, or a ; that hides the rest of its line, makes other moves of the later ones.
        for game in games if not re.search(b" --- |;", data) else ():
            assert game.setup != setup or essence(game)[1] == moves[: len(game.moves)]
    elif not problems:
        assert name not in text or name in str(games[0].to_dict())


@pytest.mark.parametrize("seed", range(150))
def test_a_title(seed):
    rng = random.Random(seed)
    text = good_game(rng)
    titled = rng.choice(TITLES) + rng.choice(["\n", "\n\n"]) + text
    assert_clean_or_doubted(titled.encode(), text)


@pytest.mark.parametrize("seed", range(400))
def test_a_typo(seed):
    rng = random.Random(seed)
    text = good_game(rng)
    # A typo within the name just makes another name.
    name = re.search("Ida Orlen|$", text)
    at = rng.choice([at for at in range(len(text)) if not name.start() <= at <= name.end()])
    assert_clean_or_doubted((text[:at] + rng.choice(STRAYS) + text[at:]).encode(), text)


@pytest.mark.parametrize("seed", range(200))
def test_another_encoding(seed):
    rng = random.Random(seed)
    name, encoding = rng.choice(NAMES)
    text = good_game(rng, name)
    while text.encode(encoding, "ignore").decode(encoding) != text:
        text = good_game(rng, name)
    assert_clean_or_doubted(text.encode(encoding), text, name)
