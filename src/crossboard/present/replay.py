"""From a record to what a replay shows: every position of every line, and the verdict."""

from collections.abc import Collection
from numbers import Integral

from crossboard.errors import ConversionError, Problem, RecordError
from crossboard.notation import SIDES
from crossboard.present.frames import FrameMaker
from crossboard.present.marks import Shapes, with_marks
from crossboard.present.results import game_result, names_of
from crossboard.record.model import Record
from crossboard.record.time_control import describe_period
from crossboard.referee.check import check
from crossboard.referee.start import start_of
from crossboard.view.scene import Frame, Player, Replay, Scene

_DETAILS = {
    "event": "Event",
    "round": "Round",
    "location": "Place",
    "started_at": "Date",
    "href": "Link",
}


def replay_of(record: Record, *, mechanical: bool = False, allow_pass: bool = False) -> Replay:
    """With `mechanical`, moves are made with no regard for the rules."""
    report = check(record, "style" if mechanical else "rules", allow_pass=allow_pass)
    errors, warnings = (list(map(_placed, each)) for each in (report.errors, report.warnings))
    if report.to_move is None:
        return _without_frames(record, "unreadable", errors, warnings)
    maker = FrameMaker(record, report, mechanical, allow_pass)
    try:
        frames = maker.make()
    except ConversionError as error:
        return _without_frames(record, "not drawn", [str(error), *errors], warnings)
    last = [frame for frame in frames if not frame.variation][-1]
    on_frame = maker.fault if last.fault and not last.loses else None
    shown = report.errors.index(on_frame) if on_frame else None
    if last.fault and last.ply <= report.plies:  # Only a mechanical replay finds faults of its own.
        errors.insert(0, f"ply {last.ply}: {last.pan}: {last.fault}")
        shown = 0
    first, second = players_of(record)
    return Replay(
        title_of(record),
        (first, second),
        frames,
        "no result: the record has a fault" if errors else game_result(report, record),
        _details(record),
        errors,
        warnings,
        shown,
        maker.figures(),
        report.winner or record.winner,
    )


def drawable(record: Record) -> Replay:
    """Raises if not even the setup can be drawn."""
    replay = replay_of(record)
    if not replay.frames:
        raise ConversionError(replay.errors[0])
    return replay


def _without_frames(record: Record, result: str, errors: list[str], warnings: list[str]) -> Replay:
    """It keeps its place on a page, so that it hides neither itself nor the other games."""
    names = [record.player(side).get("name") for side in SIDES]
    first, second = (Player(str(name or ""), "") for name in names)
    title = _title(record, names) or f"Game {record.index + 1}"
    return Replay(title, (first, second), [], result, _details(record), errors, warnings)


def _details(record: Record) -> list[tuple[str, str]]:
    facts = record.facts
    return [(label, str(facts[key])) for key, label in _DETAILS.items() if facts.get(key)]


def main_frames(replay: Replay) -> list[Frame]:
    return [frame for frame in replay.frames if not frame.variation]


def played_frames(replay: Replay) -> list[Frame]:
    return [frame for frame in main_frames(replay) if not frame.fault]


def _ply_within(ply: int | None, plies: int) -> int:
    if ply is not None and not (isinstance(ply, Integral) and 0 <= ply <= plies):
        last = max(plies, 0)
        raise RecordError(f"there is no ply {ply!r}: the game can be played as far as ply {last}")
    return plies if ply is None else int(ply)


def frame_at(replay: Replay, ply: int | None) -> Frame:
    """The main line after this many plies, or after all that were played."""
    played = played_frames(replay)
    return played[_ply_within(ply, len(played) - 1)]


def diagram(
    record: Record, ply: int | None, arrows: Shapes | None, squares: Shapes | None
) -> Scene:
    report = check(record)
    if report.to_move is None:
        raise ConversionError(_placed(report.errors[0]))
    scene = FrameMaker(record, report, False, False).scene_after(_ply_within(ply, report.plies))
    return with_marks(scene, arrows, squares)


def main_scenes(replay: Replay) -> list[Scene]:
    return [frame.scene for frame in played_frames(replay)]


def title_of(record: Record) -> str:
    title = _title(record, names_of(record).values())
    return title or " v ".join(dict.fromkeys(start_of(record).names)).capitalize()


def _title(record: Record, names: Collection[object]) -> str:
    players = " v ".join(str(name or "?") for name in names) if any(names) else ""
    return str(record.facts.get("name") or players or record.facts.get("event") or "")


def _placed(problem: Problem) -> str:
    return f"ply {problem.ply}: {problem.message}" if problem.ply else problem.message


def players_of(record: Record) -> list[Player]:
    players, names = [], names_of(record)
    for side, style in zip(SIDES, start_of(record).names, strict=True):
        player = record.player(side)
        periods = [describe_period(period) for period in player.get("periods", ())]
        name = names.get(side) or side.capitalize()
        players.append(Player(name, style, player.get("elo"), periods))
    return players
