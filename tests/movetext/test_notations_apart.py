"""A move's name in one notation is never silently taken for another move."""

import random
from contextlib import suppress

import pytest

import crossboard as cb

OWN = {
    "san": ("pan", "san", "uci"),
    "japanese": ("pan", "japanese", "usi"),
    "wxf": ("pan", "wxf", "chinese", "iccs"),
}
GAMES = [*(name for name in cb.style_names() if name != "kingdom"), "chess/shogi", "xiangqi/janggi"]


def random_game(name, seed, plies=60):
    board, choose = cb.Board.start(name), random.Random(seed).choice
    while board.ply < plies and not board.outcome():
        yield board
        board.push(choose(board.legal_moves()))


def notations_of(board):
    return OWN[board.styles[board.turn == "second"].notation]


@pytest.mark.parametrize("name", GAMES)
def test_each_name_of_a_move_is_read_as_that_move(name):
    count = 0
    for board in random_game(name, 1, 120):
        for action in board.legal_moves() if board.ply % 8 in (0, 5) else ():
            for notation in notations_of(board):
                with suppress(cb.ConversionError):
                    text = board.name_move(action, notation)
                    assert board.parse_move(text) == action, (board.feen(), notation, text)
                    count += 1
    assert count > 100


@pytest.mark.parametrize("name", [each for each in GAMES if "/" not in each])
@pytest.mark.parametrize("notation", ["san", "uci", "usi", "wxf", "chinese", "iccs"])
def test_a_pgn_in_any_notation_gives_its_moves_or_says_so(name, notation):
    for seed in range(3):
        names = []
        try:
            for board in random_game(name, seed, 40):
                if board.ply:
                    action = board.pop()
                    names.append(board.name_move(action, notation))
                    board.push(action)
        except cb.CrossboardError:
            assert notation not in notations_of(board)
            return
        text = f'[Variant "{name}"]\n\n{" ".join(names)} *'
        try:
            game = cb.loads(text)
        except cb.RecordError:
            # PGN has no place for UCI's a1a2-, nor for its letters of xiangqi's drops.
            assert notation not in notations_of(board) or name in ("kyotoshogi", "xiangqihouse")
        else:
            played = [move for move, _ in game.moves]
            assert played == list(map(str, board.moves[: len(names)])) or game.problems, text


@pytest.mark.parametrize("text", ["h3h5", "h3-h5", "H3H5", "h3xh5"])
def test_janggi_s_squares_are_not_a_horse_s_move(text):
    fen = "9/3k5/9/9/9/9/7P1/6NC1/4K4/9 w - - 0 1"
    game = cb.loads(f'[Variant "Janggi"]\n[FEN "{fen}"]\n\n1. {text} *')
    assert game.moves[0][0] == "h3-h5"


def test_an_illegal_move_in_pan_is_not_played_as_iccs():
    match = cb.Match.start("xiangqi")
    for play in match.play, match.record.root().add_variation, match.board.push:
        with pytest.raises(cb.IllegalMoveError):
            play("h2-e2")


def test_two_promotions_have_two_names_in_uci():
    board = cb.Board("4k3/7P/8/8/8/8/8/K7[] w - - 0 1")
    names = [board.name_move(each, "uci") for each in board.moves_to("h8", "P")]
    assert sorted(names) == ["h7h8b", "h7h8n", "h7h8q", "h7h8r"]


def test_promotions_with_prefixes_have_their_letters_in_uci(load_style):
    load_style(
        'name = "marked"\nletter = "G"\ninherits = "chess"\n[pieces]\n'
        'P = { promotes_to = ["-Q", "-R", "+N", "+B", "B"] }\n'
        '"-Q" = { name = "a", moves = "Q" }\n"-R" = { name = "b", moves = "R" }\n'
        '"+N" = { name = "c", moves = "NW" }\n"+B" = { name = "d", moves = "BW" }\n'
    )
    board = cb.Board("4k3/7P/8/8/8/8/8/K7 / G/g")
    names = {}
    for action in board.moves_to("h8", "P"):
        with suppress(cb.ConversionError):
            names[board.name_move(action, "uci")] = action
    assert sorted(names) == ["h7h8b", "h7h8n", "h7h8q", "h7h8r"]
    assert all(board.parse_move(name, "uci") == action for name, action in names.items())
