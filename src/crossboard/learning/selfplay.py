"""Games to learn from, and games between two networks. A task may be sent to another machine."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic

from msgspec import Struct

from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.arena.game import FORFEIT, Played, play
from crossboard.errors import EngineError
from crossboard.learning.starts import Starts
from crossboard.live.engine_config import EngineConfig
from crossboard.live.game import Computer, points_of
from crossboard.rules.setup import prepare
from crossboard.search.network import NO_NETWORK


class Sample(Struct, array_like=True, gc=False):
    """One game. Each ply has the first side's lead as its mover saw it, and its FEEN if it is
    quiet. `score` is the first side's too."""

    leads: list[int]
    feens: list[str | None]
    score: float
    is_taught: bool = False

    def __post_init__(self) -> None:
        if len(self.leads) != len(self.feens):
            raise ValueError("each ply has a lead and a FEEN")


class Task(Struct, frozen=True):
    """`network` is a file's bytes. With a `rival`, each start is played twice against that one.
    `teacher` is a program that plays in the network's place."""

    number: int
    usual: tuple[str, str, str]
    """The start's FEEN, and the two styles."""
    given: list[str]
    network: bytes | None
    nodes: int
    seconds: float
    seed: str
    rival: bytes | None = None
    teacher: EngineConfig | None = None


class Batch(Struct):
    number: int
    seconds: float
    samples: list[Sample]
    scores: list[float]
    """The rival's."""


def run(task: Task) -> Batch:
    """Games are begun until the task's time is up."""
    deadline, chance = monotonic() + task.seconds, Random(task.seed)
    batch = Batch(task.number, max(task.seconds, 0), [], [])
    with _engine(task.network) as own, _other(task, own) as other:
        starts = Starts(prepare(*task.usual), task.given, own, may_add=not task.teacher)
        ours, theirs = Computer(own, nodes=task.nodes), Computer(other, nodes=task.nodes)
        if task.teacher and task.teacher.has_limit:
            theirs = task.teacher.computer(other)
        while not batch.samples or monotonic() < deadline:
            opening = starts.choose(chance)
            for pair in [(theirs, ours), (ours, theirs)] if task.rival else [(theirs, theirs)]:
                # Some games are played out, or a network would never learn what a lead can do.
                played = play(opening, pair, adjudicates=chance.random() < 0.6)
                if played.note.startswith(FORFEIT):
                    raise EngineError(played.note.removeprefix(FORFEIT), "engine-crash")
                batch.samples.append(_sample(opening, played, bool(task.teacher)))
                if task.rival:
                    batch.scores.append(played.score if pair[0] is theirs else 1 - played.score)
    return batch


@contextmanager
def _engine(network: bytes | None) -> Iterator[Engine]:
    with TemporaryDirectory() as folder:
        if network:
            (path := Path(folder, "network")).write_bytes(network)
        with Engine(options={"Hash": 1, "EvalFile": str(path) if network else NO_NETWORK}) as own:
            yield own


@contextmanager
def _other(task: Task, own: Engine) -> Iterator[Engine]:
    if task.rival or task.teacher:
        with task.teacher.start() if task.teacher else _engine(task.rival) as engine:
            yield engine
    else:
        yield own


def _sample(opening: Board, played: Played, is_taught: bool) -> Sample:
    """The search stands pat only where nothing is about to be taken, so only there must a network
    be right."""
    board, sample = opening.copy(), Sample([], [], played.score, is_taught)
    for action, thought in zip(
        played.match.board.moves[board.ply :], played.thoughts, strict=False
    ):
        if thought and (thought.points, thought.mate) != (None, None):
            is_quiet = not (board.is_check() or action.becomes or board.is_capture(action))
            sample.leads.append(points_of(thought) * (1 if board.turn == "first" else -1))
            sample.feens.append(board.feen() if is_quiet else None)
        board.push(action)
    if len(played.thoughts) > 2 and not sample.leads:
        raise EngineError("the engine gives no scores to learn from", "engine-unsupported")
    return sample
