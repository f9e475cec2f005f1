"""Seeded random games, for tests of every layer."""

import random

import crossboard as cb
from crossboard.styles.registry import get_style
from crossboard.styles.schema import SHARED_LETTER

FIVE = ("chess", "makruk", "shogi", "ogi", "xiangqi")
BUILT_IN = cb.style_names()  # before any test loads a style of its own
FURTHER = [name for name in BUILT_IN if get_style(name).letter == SHARED_LETTER]


def can_play(first, second):
    try:
        return bool(cb.Board.start(first, second))
    except cb.StyleError:
        return False


def random_game(first, second=None, *, seed=0, plies=60, timed=False):
    """A legal game. It stops early only where the rules end it."""
    rng, board = random.Random(seed), cb.Board.start(first, second)
    first, second = (style.record_name for style in board.styles)
    sides = {"first": {"style": first.upper()}, "second": {"style": second}}
    game = cb.Game(board.feen(), sides=sides)
    while board.ply < plies and not board.outcome():
        action = rng.choice(board.legal_moves())
        board.push(action)
        game.moves.append((str(action), float(rng.randint(0, 9)) if timed else 0.0))
    return game


def first_move(board):
    """A player, for where an engine is asked for."""
    return board.legal_moves()[0]


def yearly_pgn(*games):
    """Each is White, Black and the moves, and was played a year after the one before."""
    return "".join(
        f'[White "{white}"]\n[Black "{black}"]\n[Date "{year}.01.01"]\n\n{moves}\n\n'
        for year, (white, black, moves) in enumerate(games, 2020)
    )
