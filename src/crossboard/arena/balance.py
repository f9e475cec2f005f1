"""Finding a fair start for two styles by self-play, with as few changes as will do."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, islice
from math import sqrt
from random import Random

from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.arena.changes import Changes, changed, handicaps, shifts
from crossboard.arena.game import play
from crossboard.arena.openings import sound_opening
from crossboard.arena.tally import Tally
from crossboard.errors import SetupError
from crossboard.live.game import Computer
from crossboard.notation import Action
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.network import NO_NETWORK
from crossboard.search.opponent import Limit, Opponent

_BATCH, _OPENING_PLIES = 20, 8
_MOST_TRIES = 5  # how many times `games` the whole search may play
_POINTS_A_LOGIT = 330  # the lead that scores 73%
_DOUBT = 0.3  # the variance, in logits, of a start's score about what its material foretells
_COST_OF_A_CHANGE = 0.1  # The cost is in logits.
_FIRST_PLIES, _MOST_PLIES, _MOST_SHIFTS = 6, 12, 2
# Both are in points. The second is for a piece that is taken for nothing.
_A_PIECE, _A_SMALL_PIECE = 180, 100
# These are the nodes a move in looking for a piece lost by force.
_GLANCE, _CLOSE_LOOK = 1000, 10_000


Spread = Callable[[Callable[[int], float], Iterable[int]], Iterable[float]]
"""Plays a game for each seed, as `map` would, and gives the scores in any order."""


class Balancer:
    """No two of its games have the same seed, so each measurement is a fresh one."""

    def __init__(self, usual: Setup, nodes: int, seed: int = 0, spread: Spread = map) -> None:
        self.usual, self._nodes, self._spread = usual, nodes, spread
        # A network may give up a piece for play, which is no loss by force.
        self._opponent, self._seeds = Opponent(1, eval_file=NO_NETWORK), count(seed << 32)

    def measure(self, setup: Setup, games: int, tally: Tally | None = None) -> Tally:
        tally = tally or Tally()
        names = [style.name for style in setup.pairing.styles]
        game = partial(_play, str(setup.position), names, self._nodes)
        for score in self._spread(game, islice(self._seeds, games)):
            tally.add(score)
        return tally

    def find(self, games: int) -> Changes:
        """Play small batches from whichever start looks fairest, until one has kept near a half
        over `games`. If none does in time, give the nearest."""
        near = 0.5 / sqrt(games)  # the standard error of a fair start's score
        costs = handicaps(self.usual)
        tallies: dict[Changes, Tally] = {}
        repaired: dict[Changes, Changes] = {}
        played = 0
        while played < _MOST_TRIES * games:
            open_ = [each for each in costs if each not in tallies or tallies[each].games < games]
            if not open_:
                break
            choice = _fairest(open_, costs, tallies)
            if choice not in repaired:
                if (safe := self._without_forced_loss(choice)) is None:
                    del costs[choice]
                    played += 2
                    continue
                repaired[choice] = safe
            setup, batch = changed(self.usual, repaired[choice]), min(_BATCH, games)
            tally = tallies[choice] = self.measure(setup, batch, tallies.get(choice))
            played += batch
            if tally.games >= games and abs(tally.score - 0.5) <= near:
                if not self.forced_loss(setup):
                    return repaired[choice]
                del costs[choice], tallies[choice]
        for choice in sorted(
            tallies, key=lambda c: abs(tallies[c].score - 0.5) + tallies[c].margin
        ):
            if not self.forced_loss(changed(self.usual, repaired[choice])):
                return repaired[choice]
        raise SetupError("every start that was tried loses a piece by force")

    def forced_loss(self, setup: Setup, nodes: int = _CLOSE_LOOK) -> Action | None:
        """The first capture, if best play leaves a side a piece down after the first moves and
        the exchanges that they begin."""
        board, evaluation_tables = BaseBoard(setup), evaluation_tables_of(setup)
        self._opponent.new_game()
        first = None
        points = points_in_pieces = pieces = 0
        while found := self._opponent.search(board, Limit(nodes=nodes)):
            action = found[0].moves[0]
            taken = board[action.target] if action.kind == "capture" and action.target else None
            if board.ply >= _FIRST_PLIES and not taken and not board.is_check():
                break
            if taken:
                kind, sign = evaluation_tables.kind_of(taken), 1 if board.turn == "first" else -1
                points += sign * round(kind.value)
                if not kind.is_soldier:
                    points_in_pieces += sign * round(kind.value)
                    pieces += sign
                first = first or action
            board.push(action)
            if board.ply > _MOST_PLIES:
                break
        least = _A_SMALL_PIECE if pieces * points > 0 else _A_PIECE
        return first if min(abs(points), abs(points_in_pieces)) >= least else None

    def _without_forced_loss(self, changes: Changes, spare: int = _MOST_SHIFTS) -> Changes | None:
        """With a few pieces shifted if need be: each the first to be taken, or its taker."""
        try:
            setup = changed(self.usual, changes)
        except SetupError:
            return None
        if not (capture := self.forced_loss(setup, _GLANCE)):
            return changes
        unmoved = dict(self.usual.position.pieces()).keys() - {each.square for each in changes}
        squares = [square for square in (capture.origin, capture.target) if square in unmoved]
        options = [shift for square in squares if square for shift in shifts(setup, square)]
        for further in range(spare):
            for shift in options[:2] if further else options:
                if found := self._without_forced_loss((*changes, shift), further):
                    return found
        return None


def _play(feen: str, styles: list[str], nodes: int, seed: int) -> float:
    """Its arguments are plain, so that they can be sent to another process."""
    opening = sound_opening(Board(feen, *styles), _OPENING_PLIES, Random(seed), nodes)
    with Engine(options={"Hash": 1}) as engine:
        computer = Computer(engine, nodes=nodes)
        return play(opening, (computer, computer), adjudicates=True).score


def _fairest(
    choices: list[Changes], costs: dict[Changes, float], tallies: dict[Changes, Tally]
) -> Changes:
    """All the games so far tell how much the first side leads by. That foretells each start's
    score, and the start's own games correct it."""
    if not tallies:
        return min(choices, key=lambda changes: (len(changes), abs(costs[changes])))
    total = weight = 0.0
    for changes, tally in tallies.items():
        logit, variance = tally.logit()
        # A rout says little of how unfair the start is.
        trust = 1 / (variance + _DOUBT + 3 * logit**2)
        total += trust * (logit + costs[changes] / _POINTS_A_LOGIT)
        weight += trust

    def unfairness(changes: Changes) -> float:
        logit, doubt = total / weight - costs[changes] / _POINTS_A_LOGIT, _DOUBT
        if changes in tallies:
            own, variance = tallies[changes].logit()
            logit = (logit * variance + own * _DOUBT) / (variance + _DOUBT)
            doubt = variance * _DOUBT / (variance + _DOUBT)
            if tallies[changes].score in (0, 1):
                logit = own
        return sqrt(logit**2 + doubt / 2) + _COST_OF_A_CHANGE * len(changes)

    return min(choices, key=unfairness)
