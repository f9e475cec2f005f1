"""The quick readers give just what the careful ones do, for clean files and for slips."""

import random
from io import BytesIO

import pytest
from games import random_game
from msgspec.structs import replace

import crossboard as cb
from crossboard.formats import writing
from crossboard.formats.pgn import dialects
from crossboard.formats.shogi import runs

COMMENTS = "a, b", "[%eval 0.3]", "変化あり", "* x"


def commented(style, seed):
    rng = random.Random(seed)
    game = random_game(style, seed=seed, plies=rng.choice((1, 30, 140)), timed=True)
    for player in game.sides.values():
        player["periods"] = [{"time": 900, "inc": 5}]
    line = game.tree()
    for node in line:
        node.comments = rng.sample(COMMENTS, rng.choice((0, 0, 0, 1, 2)))
    game.set_tree(line)
    if not game.board().outcome():
        game.status, game.winner = cb.Status.RESIGNATION, ("second", "first")[len(line) % 2]
    return game


def with_slips(text, seed):
    """The text, and copies with one digit or one line wrong."""
    rng, lines = random.Random(seed), text.splitlines(True)
    digits = [at for at, character in enumerate(text) if character.isdecimal()]
    yield text
    for at in rng.choices(digits, k=12):
        yield text[:at] + text[rng.choice(digits)] + text[at + 1 :]
    for at in rng.choices(range(len(lines)), k=4):
        yield "".join(lines[:at] + lines[at + 1 :])
        yield "".join(lines[: at + 1] + lines[at:])


def readings(texts):
    games = (game for text in texts for game in cb.read(BytesIO(text.encode())))
    return [(cb.check(game), game.line, game.to_dict()) for game in games]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("to", ["csa", "kif", "usi"])
def test_shogi(to, seed, monkeypatch):
    game = commented("shogi", seed)
    text = writing.write(game, to).text
    assert cb.loads(text).packed is not None
    assert [move for move, _ in cb.loads(text).moves] == [move for move, _ in game.moves]
    quickly = readings(with_slips(text, seed))
    monkeypatch.setattr(runs.Pattern, "find", lambda *_: None)
    assert cb.loads(text).packed is None
    assert readings(with_slips(text, seed)) == quickly


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("notation", ["SAN", "ICCS", "WXF", "Chinese"])
def test_pgn(notation, seed, monkeypatch):
    game = commented("chess" if notation == "SAN" else "xiangqi", seed)
    game.meta["pgn_tags"] = {} if notation == "SAN" else {"Format": notation}
    text = writing.write(game, "pgn").text
    assert cb.loads(text).moves == game.moves
    quickly, likeliest = readings(with_slips(text, seed)), dialects.likeliest
    monkeypatch.setattr(dialects, "likeliest", lambda *a: replace(likeliest(*a), letters=None))
    assert readings(with_slips(text, seed)) == quickly


@pytest.mark.parametrize(
    ("comment", "kept"),
    [
        ("[%clk 0:00:58]", []),
        (" [%eval 0.2] [%clk 0:00:58] ", ["[%eval 0.2]"]),
        ("[%clk 0:00:58]\ngood", ["good"]),
        ("so [%clk 0:00:58] good", ["so good"]),
    ],
)
def test_a_clock_anywhere_in_its_comment(comment, kept):
    (node,) = cb.loads(f'[TimeControl "60"]\n\n1. e4 {{{comment}}} *').tree()
    assert (node.seconds, node.comments) == (2.0, kept)


def test_a_move_of_soldiers_in_tandem_is_not_taken_for_a_move_s_number():
    fen = "4k4/9/9/2P6/2P6/9/9/9/9/3K5 w"
    game = cb.loads(f'[Game "Chinese Chess"]\n[FEN "{fen}"]\n\n1. 17.6 K5+1 *')
    assert [move for move, _ in game.moves] == ["c7-d7", "e10-e9"]


def test_a_comma_after_a_promotion_is_a_bad_move():
    (game,) = cb.read(BytesIO("手合割：平手\n1 ７六歩成,(77)\n".encode()))
    assert cb.check(game).errors[0].code == "bad-action"
