"""From a record to what a replay shows: every position of every line, and the verdict."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crossboard import movetext
from crossboard.errors import ConversionError, CrossboardError, Problem
from crossboard.formats.exporting import is_timed
from crossboard.notation import SIDES, Action, Side
from crossboard.present import scenes
from crossboard.record.annotations import Line, Node, main_line
from crossboard.record.clock import Clock
from crossboard.record.commands import evaluation
from crossboard.record.model import Record
from crossboard.record.time_control import describe_period
from crossboard.referee.check import check
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.replay import clocks_of, replay_board
from crossboard.referee.report import Report
from crossboard.referee.start import start_of
from crossboard.rules.board import Board
from crossboard.rules.endings import Outcome
from crossboard.view.scene import ClockFace, Frame, Player, Replay, Scene

_GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞"}
_GLYPHS |= {14: "⩲", 15: "⩱", 16: "±", 17: "∓", 18: "+−", 19: "−+"}
_DETAILS = {
    "event": "Event",
    "round": "Round",
    "location": "Place",
    "started_at": "Date",
    "href": "Link",
}
# PGN's commands, such as [%eval 0.3] and [%cal Ge2e4], are for programs and not for reading.
_COMMAND = re.compile(r"\[%[^][]*\]")
_SIDE_AND_STYLE = re.compile(r"\b(first|second) \(\w+\)")


def replay_of(record: Record, *, mechanical: bool = False, allow_pass: bool = False) -> Replay:
    """With `mechanical`, moves are made with no regard for the rules."""
    report = check(record, "style" if mechanical else "rules", allow_pass=allow_pass)
    errors, warnings = (list(map(_placed, each)) for each in (report.errors, report.warnings))
    if report.to_move is None:
        return _without_frames(record, "unreadable", errors, warnings)
    try:
        frames = _FrameMaker(record, report, mechanical, allow_pass).frames_of_game()
    except ConversionError as error:
        return _without_frames(record, "not drawn", [str(error), *errors], warnings)
    last = [frame for frame in frames if not frame.variation][-1]
    if last.fault and last.ply <= report.plies:  # only a mechanical replay finds faults of its own
        errors.insert(0, f"ply {last.ply}: {last.pan}: {last.fault}")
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
    )


def _without_frames(record: Record, result: str, errors: list[str], warnings: list[str]) -> Replay:
    """It keeps its place on a page, so that it hides neither itself nor the other games."""
    nobody, title = Player("", ""), _title(record) or f"Game {record.index + 1}"
    return Replay(title, (nobody, nobody), [], result, (), errors, warnings)


def main_frames(replay: Replay) -> list[Frame]:
    return [frame for frame in replay.frames if not frame.variation]


def played_frames(replay: Replay) -> list[Frame]:
    return [frame for frame in main_frames(replay) if not frame.fault]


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
        cause = _SIDE_AND_STYLE.sub(lambda match: str(names[match[1]]), cause)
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
    return [text for comment in comments if (text := _COMMAND.sub("", comment).strip())]


def _evaluation(comments: Sequence[str]) -> str:
    hundredths, mate = evaluation(_COMMAND.findall(" ".join(comments)))
    if hundredths is not None:
        return f"{hundredths / 100:+.1f}"
    return "" if mate is None else f"#{mate}"


class _FrameMaker:
    def __init__(self, record: Record, report: Report, mechanical: bool, allow_pass: bool) -> None:
        self.record, self.report = record, report
        self.start = start_of(record)
        self.timed = is_timed(record)
        self.clocks = clocks_of(record)
        self.frames: list[Frame] = []
        self.board = (
            MechanicalBoard(self.start.position)
            if mechanical
            else replay_board(record, Board, allow_pass)
        )

    def frames_of_game(self) -> list[Frame]:
        main = main_line(self.record)
        setup = Frame(
            self._scene(None), clocks=faces_of(self.clocks), comments=_prose(main.comments)
        )
        self.frames.append(setup)
        self._add_line(main, 0, is_variation=False)
        return self.frames

    def _add_line(self, line: Line, parent: int, is_variation: bool) -> None:
        played = 0
        for ply, node, fault in self._nodes(line, is_variation):
            # The move's own frame must come before its variations', though it is played after them.
            index = len(self.frames)
            self.frames.append(self.frames[parent])
            for variation in node.variations:
                self._add_line(variation, parent, is_variation=True)
            frame = self._frame(node, ply, parent, fault, is_variation)
            opens = _prose(line.comments) if is_variation and not played else ()
            self.frames[index], parent = replace(frame, comments_before=opens), index
            if frame.fault:
                break
            played += 1
        for _ in range(played * is_variation):
            self.board.pop()

    def _nodes(self, line: Line, is_variation: bool) -> Iterator[tuple[int, Node, str | None]]:
        """Each move up to the line's first fault, with why it is one where that is known."""
        stop = len(line) if is_variation else self.report.plies
        for ply, node in enumerate(line.nodes[:stop], line.first_ply):
            yield ply, node, None
        faults = [each.message for each in self.report.errors if each.ply in (0, stop + 1)]
        if is_variation and line.unread:
            yield line.first_ply + stop, Node(line.unread[:40]), "this move cannot be played"
        elif not is_variation and (stop < len(line) or faults):
            reason = faults[0] if faults else self.report.reason or "this move was not played"
            if stop < len(line) or any(each.ply for each in self.report.errors):
                yield stop + 1, line[stop] if stop < len(line) else Node("?"), reason

    def _frame(
        self, node: Node, ply: int, parent: int, fault: str | None, is_variation: bool
    ) -> Frame:
        side, name, number = self.board.turn, node.action, self._number(ply)
        scene = self.frames[parent].scene
        try:
            action = Action.parse(node.action)
            if isinstance(self.board, Board):
                action = action if fault else movetext.read_move(self.board, node.action, "pan")
                name = movetext.write_move(self.board, action)
            if not fault:
                self.board.push(action)
                scene = self._scene(action)
        except CrossboardError as error:
            fault = fault or str(error)
        if not is_variation and side in self.clocks:
            self.clocks[side].spend(node.seconds)
        return Frame(
            scene,
            parent,
            ply,
            number,
            name,
            node.action,
            node.seconds if self.timed and not is_variation else None,
            (None, None) if is_variation else faces_of(self.clocks),
            "".join(_GLYPHS.get(glyph, f"${glyph}") for glyph in node.glyphs),
            comments=_prose(node.comments),
            variation=is_variation,
            fault=fault and _without_move(fault, node.action),
            loses=self.report.valid and not is_variation and ply > self.report.plies,
            evaluation=_evaluation(node.comments),
        )

    def _number(self, ply: int) -> str:
        board = self.board
        if not isinstance(board, Board):
            return str(ply)
        if all(style.notation == "japanese" for style in board.styles):
            return str(board.move_number)
        return f"{board.move_number}{'.' if board.turn == 'first' else '…'}"

    def _scene(self, last: Action | None) -> Scene:
        if isinstance(self.board, Board):
            return scenes.scene_of(self.board)
        return scenes.scene_without_rules(
            self.board.position(), self.start.styles, self.start.names, last
        )


def _without_move(fault: str, action: str) -> str:
    """A frame names its move, so its fault need not."""
    return re.sub(rf"^{re.escape(action)}( \(.*?\))?: ", "", fault)


def faces_of(clocks: dict[Side, Clock]) -> tuple[ClockFace | None, ClockFace | None]:
    faces = {
        side: ClockFace(clock.seconds, clock.period, clock.moves_left if clock.quota > 1 else None)
        for side, clock in clocks.items()
    }
    return faces.get("first"), faces.get("second")
