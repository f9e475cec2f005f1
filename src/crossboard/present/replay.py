"""From a record to what a replay shows: every position of every line, and the verdict."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Integral

from msgspec.structs import replace

from crossboard.errors import ConversionError, CrossboardError, Problem, RecordError
from crossboard.formats.exporting import is_timed
from crossboard.notation import SIDES, Action, Status
from crossboard.present import moves, scenes
from crossboard.present.marks import Shapes, with_comments, with_marks
from crossboard.record.annotations import Node, main_line
from crossboard.record.clock import Clock, Clocks
from crossboard.record.commands import COMMAND, evaluation
from crossboard.record.model import Record
from crossboard.record.time_control import describe_period
from crossboard.referee.check import check
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import Report
from crossboard.referee.start import clocks_of, replay_board, start_of
from crossboard.referee.walk import Enter, Visit, walk
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.view.scene import ClockFace, Figure, Frame, Player, Replay, Scene

_GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞"}
_GLYPHS |= {14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+"}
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
    maker = _FrameMaker(record, report, mechanical, allow_pass)
    try:
        frames = maker.make()
    except ConversionError as error:
        return _without_frames(record, "not drawn", [str(error), *errors], warnings)
    last = [frame for frame in frames if not frame.variation][-1]
    on_frame = maker.fault if last.fault and not last.loses else None
    shown = report.errors.index(on_frame) if on_frame else None
    if last.fault and last.ply <= report.plies:  # only a mechanical replay finds faults of its own
        errors.insert(0, f"ply {last.ply}: {last.pan}: {last.fault}")
        shown = 0
    first, second = players_of(record)
    details = [
        (label, str(record.meta[key])) for key, label in _DETAILS.items() if record.meta.get(key)
    ]
    return Replay(
        _title(record) or " v ".join(dict.fromkeys([first.style, second.style])).capitalize(),
        (first, second),
        frames,
        "no result: the record has a fault" if errors else result_of(report, record),
        details,
        errors,
        warnings,
        shown,
        maker.figures(frames),
    )


def drawable(record: Record) -> Replay:
    """Raises if not even the setup can be drawn."""
    replay = replay_of(record)
    if not replay.frames:
        raise ConversionError(replay.errors[0])
    return replay


def _without_frames(record: Record, result: str, errors: list[str], warnings: list[str]) -> Replay:
    """It keeps its place on a page, so that it hides neither itself nor the other games."""
    nobody, title = Player("", ""), _title(record) or f"Game {record.index + 1}"
    return Replay(title, (nobody, nobody), [], result, (), errors, warnings)


def main_frames(replay: Replay) -> list[Frame]:
    return [frame for frame in replay.frames if not frame.variation]


def played_frames(replay: Replay) -> list[Frame]:
    return [frame for frame in main_frames(replay) if not frame.fault]


def frame_at(replay: Replay, ply: int | None) -> Frame:
    """The main line after this many plies, or after all that were played."""
    played = played_frames(replay)
    if ply is not None and not (isinstance(ply, Integral) and 0 <= ply < len(played)):
        last = max(len(played) - 1, 0)
        raise RecordError(f"there is no ply {ply!r}: the game can be played as far as ply {last}")
    return played[-1 if ply is None else ply]


def diagram(
    replay: Replay, ply: int | None, arrows: Shapes | None, squares: Shapes | None
) -> Scene:
    return with_marks(frame_at(replay, ply).scene, arrows, squares)


def main_scenes(replay: Replay) -> list[Scene]:
    return [frame.scene for frame in played_frames(replay)]


def _title(record: Record) -> str:
    names = [str(record.player(side).get("name") or "") for side in SIDES]
    players = " v ".join(name or "?" for name in names) if any(names) else ""
    return str(record.meta.get("name") or players or record.meta.get("event") or "")


def result_of(ending: Report | Outcome, record: Record) -> str:
    """The result in words, with the players' names where the record has two that differ."""
    names: dict[str, object] = {side: record.player(side).get("name") for side in SIDES}
    is_named = all(names.values()) and names["first"] != names["second"]
    cause = ending.reason or (ending.status or "").replace("_", " ")
    if is_named:
        for side in SIDES if ending.reason else ():
            cause = cause.replace(start_of(record).name(side), str(names[side]))
    if ending.winner is None:
        return cause
    verdict = "draw"
    if ending.winner != "none":
        verdict = f"{names[ending.winner] if is_named else ending.winner} wins"
    return f"{verdict}: {cause}" if cause else verdict


def _placed(problem: Problem) -> str:
    return f"ply {problem.ply}: {problem.message}" if problem.ply else problem.message


def players_of(record: Record) -> list[Player]:
    players = []
    for side, style in zip(SIDES, start_of(record).names, strict=True):
        player = record.player(side)
        name = player.get("name") or side.capitalize()
        periods = [describe_period(period) for period in player.get("periods", ())]
        players.append(Player(name, style, player.get("elo"), periods))
    return players


def _prose(comments: Sequence[str]) -> list[str]:
    return [text for comment in comments if (text := COMMAND.sub("", comment).strip())]


def _evaluation(comments: Sequence[str]) -> str:
    hundredths, mate = evaluation(COMMAND.findall(" ".join(comments)))
    if hundredths is not None:
        return f"{hundredths / 100:+.1f}"
    return "" if mate is None else f"#{mate}"


class _FrameMaker:
    def __init__(self, record: Record, report: Report, mechanical: bool, allow_pass: bool) -> None:
        self.record, self.report, self.start = record, report, start_of(record)
        self.timed, self.clocks = is_timed(record), clocks_of(record)
        self.board = (
            MechanicalBoard(self.start.position) if mechanical else replay_board(record, allow_pass)
        )
        faults = (each for each in report.errors if each.ply in (0, report.plies + 1))
        self.fault = next(faults, None)
        """Why the main line goes no further."""

    def make(self) -> list[Frame]:
        main, stop = main_line(self.record), self.report.plies
        if stop == len(main) and self.fault and any(each.ply for each in self.report.errors):
            main.nodes.append(Node("?"))  # the reader could not read this move
        clocks, comments = faces_of(self.clocks), _prose(main.comments)
        frames = [
            Frame(with_comments(self._scene(None), main.comments), clocks=clocks, comments=comments)
        ]
        latest: list[int] = []  # for each line that is open, the frame that its next move follows
        for step in walk(self.board, main, stop):
            if isinstance(step, Enter):
                latest.append(frames[latest[-1]].parent or 0 if latest else 0)
            elif isinstance(step, Visit):
                frames.append(self._frame(step, frames, latest[-1], self._fault_of(step)))
                latest[-1] = len(frames) - 1
            else:
                line, parent = step.line, latest.pop()
                if line.unread and step.is_whole and not step.is_main:
                    unread = Visit(line, False, line.first_ply + len(line), Node(line.unread[:40]))
                    frames.append(self._frame(unread, frames, parent, "this move cannot be played"))
        self._settle_clocks(frames)
        return frames

    def figures(self, frames: list[Frame]) -> Mapping[str, Figure]:
        if isinstance(self.board, BaseBoard):
            return scenes.figures_of(self.board.styles)
        return scenes.figures_in((frame.scene.feen for frame in frames), self.start.styles)

    def _settle_clocks(self, frames: list[Frame]) -> None:
        """The main line ends on the clocks that the verdict has."""
        report = self.report
        self.clocks.settle(report.status, report.winner, self.start.side_at(report.plies))
        last = max(index for index, frame in enumerate(frames) if not frame.variation)
        frames[last] = replace(frames[last], clocks=faces_of(self.clocks))

    def _fault_of(self, visit: Visit) -> str | None:
        if visit.is_main and visit.ply > self.report.plies:
            if self.fault:
                return (
                    self.fault.message
                    if self.fault.line
                    else self.fault.reason or self.fault.message
                )
            if self.report.status != Status.ILLEGAL_MOVE or not visit.error:
                return self.report.reason or "this move was not played"
        return visit.error.reason if visit.error else None

    def _frame(self, visit: Visit, frames: list[Frame], parent: int, fault: str | None) -> Frame:
        board, node, is_main = self.board, visit.node, visit.is_main
        name, latin, scene = node.action, "", frames[parent].scene
        if isinstance(board, BaseBoard):
            with suppress(CrossboardError):
                name, latin = moves.names_of(board, visit.action or Action.parse(node.action))
        if visit.action:
            board.push(visit.action)
            scene = with_comments(self._scene(visit.action), node.comments)
            board.pop()
        if is_main:
            self.clocks.spend(node.seconds)
        opens_variation = not is_main and visit.ply == visit.line.first_ply
        return Frame(
            scene,
            parent,
            visit.ply,
            self._number(visit.ply),
            move=name,
            pan=node.action,
            seconds=node.seconds if self.timed and is_main else None,
            clocks=faces_of(self.clocks) if is_main else (None, None),
            glyphs="".join(_GLYPHS.get(glyph, f"${glyph}") for glyph in node.glyphs),
            comments_before=_prose(visit.line.comments) if opens_variation else (),
            comments=_prose(node.comments),
            variation=not is_main,
            fault=fault,
            loses=self.report.valid and is_main and visit.ply > self.report.plies,
            latin=latin,
            evaluation=_evaluation(node.comments),
        )

    def _number(self, ply: int) -> str:
        return moves.number_of(self.board) if isinstance(self.board, BaseBoard) else str(ply)

    def _scene(self, last: Action | None) -> Scene:
        if isinstance(self.board, BaseBoard):
            return scenes.scene_of(self.board)
        position = self.board.position()
        scene = scenes.scene_without_rules(position, self.start.styles, self.start.names, last)
        # Without the rules no check is counted, so any count shown would be wrong.
        first, second = (replace(army, checks_to_win=None) for army in scene.armies)
        return replace(scene, armies=(first, second))


def faces_of(clocks: Clocks) -> tuple[ClockFace | None, ClockFace | None]:
    return _face(clocks.first), _face(clocks.second)


def _face(clock: Clock | None) -> ClockFace | None:
    if clock is None:
        return None
    return ClockFace(clock.seconds, clock.period, clock.moves_left if clock.quota > 1 else None)
