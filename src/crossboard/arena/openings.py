"""Openings by chance, so that engines which always choose the same move play different games."""

from random import Random

from crossboard.api.board import Board
from crossboard.api.engine import Engine

_CANDIDATES = 5
_POINTS_WORSE = 50


def sound_opening(start: Board, plies: int, chance: Random, nodes: int = 3000) -> Board:
    """Each move is one of the built-in opponent's best few, so that no side starts lost. It uses
    no network, so a seed gives the same opening whatever the user has trained."""
    board = start.copy()
    with Engine(options={"Hash": 1, "EvalFile": "none"}) as engine:
        for _ in range(plies):
            lines = engine.analyse(board, nodes=nodes, lines=_CANDIDATES)
            if not lines or lines[0].points is None:
                break
            least = lines[0].points - _POINTS_WORSE
            sound = [each for each in lines if each.points is not None and each.points >= least]
            board.push(chance.choice(sound).moves[0])
            if board.outcome():
                board.pop()
                break
    return board
