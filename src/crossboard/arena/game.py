"""One game between two engines. The arena, self-play and the benchmarks all play by this loop."""

from typing import NamedTuple

from crossboard.api.board import Board
from crossboard.api.engine import Variation
from crossboard.api.match import Match
from crossboard.errors import CrossboardError
from crossboard.live.game import Computer, LiveGame, points_of, tell_result
from crossboard.notation import SIDES
from crossboard.notation.side import first_sides_score
from crossboard.rules.endings import reached

FORFEIT = "Forfeit: "
"""How the last comment starts in a game that an engine lost by failing."""

_DECISIVE, _DECISIVE_PLIES = 1200, 6
_LEVEL, _LEVEL_PLIES, _PLIES_BEFORE_LEVEL = 15, 30, 100


class Played(NamedTuple):
    match: Match
    thoughts: list[Variation | None]
    """What the engine expected, for each ply after the opening."""
    note: str
    """Why the game ended, if it was by our ruling."""

    @property
    def score(self) -> float:
        """The first side's."""
        assert self.match.outcome
        return first_sides_score(self.match.outcome.winner)


def play(
    opening: Board,
    computers: tuple[Computer, Computer],
    most_plies: int = 300,
    *,
    times: tuple[str | None, str | None] = (None, None),
    adjudicates: bool = False,
) -> Played:
    """An engine that cannot play the game raises; one that fails later loses. A draw that the moves
    bear out is claimed. To adjudicate is to end a game that has long been hopeless, or level."""
    match = Match.start(position=opening.root(), time=times)
    for action in opening.moves:
        match.play(action)
    for engine in {computer.engine for computer in computers}:
        engine.new_game(opening)
    by_side = dict(zip(SIDES, computers, strict=True))
    live = LiveGame(match.record, by_side)
    match, note, leads = live.match, "", list[int]()
    thoughts: list[Variation | None] = []
    while not match.outcome:
        if reached(match._board):
            match.claim_draw()
        elif live.ply >= most_plies:
            note = _end(match, 0.5, f"Drawn at the limit of {most_plies} plies.")
        elif adjudicates and (score := adjudicated(leads)) is not None:
            note = _end(match, score, "Adjudicated by the engines' scores.")
        else:
            try:
                choice = by_side[match.turn].think(match)
                thoughts.append(choice.variation)
                leads.append(points_of(choice.variation) * (1 if match.turn == "first" else -1))
                live.follow(choice)
            except CrossboardError as error:
                live.resign()
                note = f"{FORFEIT}{error}"
    tell_result(by_side, match)
    return Played(match, thoughts, note)


def _end(match: Match, score: float, note: str) -> str:
    if score == 0.5:
        match.offer_draw()
        match.accept_draw()
    else:
        match.resign(SIDES[int(score)])
    return note


def adjudicated(leads: list[int]) -> float | None:
    """The first side's score, if its lead at each ply so far leaves little doubt of it."""
    if len(leads) <= _DECISIVE_PLIES:
        return None
    last = leads[-_DECISIVE_PLIES:]
    # Between two styles the evaluation may misjudge the start, so a lead must have been gained.
    is_won = min(last) > _DECISIVE + max(leads[0], 0)
    if is_won or max(last) < min(leads[0], 0) - _DECISIVE:
        return float(is_won)
    is_level = len(leads) > _PLIES_BEFORE_LEVEL and max(map(abs, leads[-_LEVEL_PLIES:])) < _LEVEL
    return 0.5 if is_level else None
