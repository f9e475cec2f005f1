"""A frame for each position of each line of a game."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from crossboard import movetext
from crossboard.errors import CrossboardError
from crossboard.formats.exporting import is_timed
from crossboard.notation import Action, Status
from crossboard.present import moves, notes, results, scenes
from crossboard.present.marks import with_comments
from crossboard.record.annotations import Line, Node, main_line
from crossboard.record.clock import Clock, Clocks
from crossboard.record.model import Record
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import Report
from crossboard.referee.start import clocks_of, replay_board, start_of
from crossboard.referee.walk import Enter, Leave, Visit, walk
from crossboard.rules.board import BaseBoard
from crossboard.view.scene import ClockFace, Figure, Frame, Scene

Faces = tuple[ClockFace | None, ClockFace | None]

_NO_FACES = None, None
# After any number, as KIF has it, and before any time or glyph.
_FIRST_MOVE = re.compile(r"\s*(?:\d+[.\s]+)?((?:.?同\s*)?(?:\(\d\d\)|[^\s({!?]){1,30})")


class FrameMaker:
    def __init__(self, record: Record, report: Report, mechanical: bool, allow_pass: bool) -> None:
        self.record, self.report, self.start = record, report, start_of(record)
        self.timed, self.clocks = is_timed(record), clocks_of(record)
        self.has_clocks = any(faces_of(self.clocks))
        self.board = (
            MechanicalBoard(self.start.position) if mechanical else replay_board(record, allow_pass)
        )
        faults = (each for each in report.errors if each.ply in (0, report.plies + 1))
        self.fault = next(faults, None)
        """Why the main line goes no further."""
        self.frames: list[Frame] = []

    def make(self) -> list[Frame]:
        main, stop, frames = main_line(self.record), self.report.plies, self.frames
        if stop == len(main) and self.fault and any(each.ply for each in self.report.errors):
            main.nodes.append(Node(self.fault.move or "?"))  # the reader could not play this move
        setup = with_comments(self._scene(None), main.comments)
        frames.append(
            Frame(setup, clocks=faces_of(self.clocks), comments=notes.prose(main.comments))
        )
        latest: list[int] = []  # for each line that is open, the frame that its next move follows
        for step in walk(self.board, main, stop):
            if isinstance(step, Visit):
                frames.append(self._frame(step, latest[-1]))
                latest[-1] = len(frames) - 1
            elif isinstance(step, Enter):
                latest.append(frames[latest[-1]].parent or 0 if latest else 0)
            elif step.is_main:
                self._settle_clocks(latest.pop())
            else:
                self._end_variation(step, latest.pop(), replaced=latest[-1])
        return frames

    def figures(self) -> Mapping[str, Figure]:
        if isinstance(self.board, BaseBoard):
            return scenes.figures_of(self.board.styles)
        return scenes.figures_in((frame.scene.feen for frame in self.frames), self.start.styles)

    def _frame(self, visit: Visit, parent: int) -> Frame:
        board, node, is_main = self.board, visit.node, visit.is_main
        number, (name, latin) = self._number(visit.ply), self._names(visit)
        if visit.action:
            board.push(visit.action)
            scene, fault = self._scene(visit.action), None
            board.pop()
        else:
            scene, fault = self.frames[parent].scene, self._fault_of(visit)
        if is_main and self.has_clocks:
            self.clocks.spend(node.seconds)
        frame = Frame(
            scene,
            parent,
            visit.ply,
            number,
            name,
            node.action,
            node.seconds if self.timed and is_main else None,
            faces_of(self.clocks) if is_main and self.has_clocks else self._faces_kept(parent),
            variation=not is_main,
            fault=fault and results.with_names(fault, self.record),
            loses=is_main and visit.ply > self.report.plies and self.report.valid,
            latin=latin,
        )
        opening = () if is_main or visit.ply != visit.line.first_ply else visit.line.comments
        if opening:
            scene = with_comments(scene, opening)
            frame = replace(frame, scene=scene, comments_before=notes.prose(opening))
        return self._annotated(frame, node) if node.comments or node.glyphs else frame

    def _annotated(self, frame: Frame, node: Node) -> Frame:
        comments, clocks, seconds = node.comments, frame.clocks, frame.seconds
        if (reading := notes.time_in(comments, "clk")) is not None and not self.has_clocks:
            face = ClockFace(reading, 0)
            clocks = (face, clocks[1]) if self.board.turn == "first" else (clocks[0], face)
        return replace(
            frame,
            scene=with_comments(frame.scene, comments),
            seconds=notes.time_in(comments, "emt") if seconds is None else seconds,
            clocks=clocks,
            glyphs=notes.glyphs(node.glyphs),
            comments=notes.prose(comments),
            evaluation=notes.evaluation_of(comments),
        )

    def _faces_kept(self, parent: int) -> Faces:
        """With no time control, a clock shows its last reading until a comment has another."""
        return _NO_FACES if self.has_clocks else self.frames[parent].clocks

    def _settle_clocks(self, last: int) -> None:
        """The main line ends on the clocks that the verdict has."""
        if self.has_clocks:
            report = self.report
            self.clocks.settle(report.status, report.winner, self.start.side_at(report.plies))
            self.frames[last] = replace(self.frames[last], clocks=faces_of(self.clocks))

    def _end_variation(self, step: Leave, last: int, replaced: int) -> None:
        line, frames = step.line, self.frames
        if not step.is_whole:
            return
        if line.unread:
            frames.append(self._frame(self._unread(line, line.unread), last))
            return
        ending = line.ending or ""
        if isinstance(self.board, BaseBoard):
            ending = results.variation_result(self.board, line.ending, self.record)
        if line.nodes:
            frames[last] = replace(frames[last], ending=ending)
        elif aside := " ".join([*notes.prose(line.comments), ending]).strip():
            frames[replaced] = replace(frames[replaced], asides=[*frames[replaced].asides, aside])

    def _unread(self, line: Line, text: str) -> Visit:
        """The move at which a variation could be read no further, and why. The reader's reason is
        better, since it knew the file's language, but a converted game no longer has it."""
        ply = line.first_ply + len(line)
        for each in self.record.problems:
            if each.ply == ply and each.move and each.reason and text.startswith(each.move):
                return Visit(line, False, ply, Node(each.move), None, CrossboardError(each.reason))
        written = match[1] if (match := _FIRST_MOVE.match(text)) else "?"
        visit = Visit(line, False, ply, Node(written), None, CrossboardError("it cannot be played"))
        try:
            if isinstance(self.board, BaseBoard):
                movetext.read_move(self.board, written)
        except CrossboardError as error:
            visit.error = error
        return visit

    def _fault_of(self, visit: Visit) -> str | None:
        if visit.is_main and visit.ply > self.report.plies:
            if self.fault:
                return self.fault.reason or self.fault.message
            if self.report.status != Status.ILLEGAL_MOVE or not visit.error:
                return self.report.reason or "this move was not played"
        return visit.error.reason if visit.error else None

    def _names(self, visit: Visit) -> tuple[str, str]:
        if isinstance(self.board, BaseBoard):
            if visit.action:
                return moves.legal_names_of(self.board, visit.action)
            with suppress(CrossboardError):
                return moves.names_of(self.board, Action.parse(visit.node.action))
        return visit.node.action, ""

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


def faces_of(clocks: Clocks) -> Faces:
    return _face(clocks.first), _face(clocks.second)


def _face(clock: Clock | None) -> ClockFace | None:
    if clock is None:
        return None
    return ClockFace(clock.seconds, clock.period, clock.moves_left if clock.quota > 1 else None)
