"""One game between two engines."""

from contextlib import ExitStack
from datetime import UTC, datetime

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.api.match import Match
from crossboard.arena.plan import Entrant
from crossboard.errors import CrossboardError
from crossboard.live.game import Computer, LiveGame, tell_result
from crossboard.notation import SIDES
from crossboard.rules.endings import reached

FORFEIT = "Forfeit: "
"""How the last comment starts in a game that an engine lost by failing."""


def play(opening: Board, entrants: tuple[Entrant, Entrant], most_plies: int) -> Game:
    """Each game has new processes. An engine that cannot start raises; one that fails later
    loses. A draw that the moves bear out is claimed."""
    first, second = entrants
    names, times = (first.name, second.name), (first.time, second.time)
    match = Match.start(position=opening.root(), time=times, names=names)
    for action in opening.moves:
        match.play(action)
    started_at, note = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), ""
    with ExitStack() as engines:
        computers = {}
        for side, entrant in zip(SIDES, entrants, strict=True):
            engine = engines.enter_context(entrant.config.start())
            engine.new_game(opening)
            computers[side] = entrant.config.computer(engine)
        live = LiveGame(match.record, computers)
        while not live.match.outcome:
            note = _take_turn(live, computers[live.match.turn], most_plies)
        tell_result(computers, live.match)
    game = live.record()
    game.meta["started_at"] = started_at
    if note:
        game.end().comment = note
    return game


def _take_turn(live: LiveGame, computer: Computer, most_plies: int) -> str:
    """Gives a comment if the game ends by our ruling."""
    match, board = live.match, live.match.board
    if reached(board._base):
        match.claim_draw()
    elif board.ply >= most_plies:
        match.offer_draw()
        match.accept_draw()
        return f"Drawn at the limit of {most_plies} plies."
    else:
        try:
            live.follow(computer.think(match))
        except CrossboardError as error:
            live.resign()
            return f"{FORFEIT}{error}"
    return ""
