"""A frame for each position of each line of a game."""

import re
from collections.abc import Mapping
from contextlib import suppress
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from crossboard import movetext
from crossboard.errors import CrossboardError
from crossboard.formats.exporting import is_timed
from crossboard.kernel.tree import ROOT
from crossboard.notation import Action, Status
from crossboard.present import moves, notes, results, scenes
from crossboard.present.marks import with_comments
from crossboard.record.clock import Clock, Clocks
from crossboard.record.commands import ELAPSED, clock_reading
from crossboard.record.model import Record
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import Report
from crossboard.referee.start import clocks_of, replay_board, start_of
from crossboard.referee.walk import LEAVE, MOVE, Walk
from crossboard.rules.board import BaseBoard
from crossboard.view.scene import ClockFace, Figure, Frame, Scene

Faces = tuple[ClockFace | None, ClockFace | None]

_NO_FACES = None, None
# After any number, as KIF has it, and before any time or glyph.
_FIRST_MOVE = re.compile(r"\s*(?:\d+[.\s]+)?((?:.?同\s*)?(?:\(\d\d\)|[^\s({!?]){1,30})")


class _Move(Struct):
    """`node` has its notes, unless it is 0. With no `action`, the move is not played."""

    node: int
    is_main: bool
    ply: int
    text: str
    action: Action | None
    error: CrossboardError | None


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
        self.tree = record.game_tree
        self.frames: list[Frame] = []

    def make(self) -> list[Frame]:
        tree, stop, frames = self.tree, self.report.plies, self.frames
        if stop == tree.length and self.fault and any(each.ply for each in self.report.errors):
            tree = self.tree = copy(tree)
            node = tree.add_action(tree.end(), self.fault.move or "?")  # No reader could play it.
            if self.fault.comment:
                tree.comments[node] = [self.fault.comment]
        comments = tree.comments_after(ROOT)
        setup = with_comments(self._scene(None), comments)
        frames.append(Frame(setup, clocks=faces_of(self.clocks), comments=notes.prose(comments)))
        walk, frame_of = Walk(self.board, tree, stop), {ROOT: 0}
        for event in walk:
            node = walk.node
            if event == MOVE:
                action = walk.action if walk.is_playable else None
                move = _Move(
                    node, not walk.head, tree.ply(node), tree.action(node), action, walk.error
                )
                frames.append(self._frame(move, frame_of[tree.parent(node)]))
                frame_of[node] = len(frames) - 1
            elif event == LEAVE and not walk.head:
                self._settle_clocks(frame_of[node])
            elif event == LEAVE and walk.is_playable:
                self._end_variation(node, frame_of)
        return frames

    def scene_after(self, ply: int) -> Scene:
        """That of one frame of the main line, with none of the others made."""
        last = None
        for text, _ in self.tree.main_line()[:ply]:
            self.board.push(last := self.board.resolve(text))
        return with_comments(self._scene(last), self.tree.comments_after(self.tree.node_at(ply)))

    def figures(self) -> Mapping[str, Figure]:
        if isinstance(self.board, BaseBoard):
            return scenes.figures_of(self.board.styles)
        return scenes.figures_in((frame.scene.feen for frame in self.frames), self.start.styles)

    def _frame(self, move: _Move, parent: int) -> Frame:
        board, tree, node, is_main = self.board, self.tree, move.node, move.is_main
        number, (name, latin) = self._number(move.ply), self._names(move)
        if move.action:
            board.push(move.action)
            scene, fault = self._scene(move.action), None
            board.pop()
        else:
            scene, fault = self.frames[parent].scene, self._fault_of(move)
        if is_main and self.has_clocks:
            self.clocks.spend(tree.seconds(node))
        frame = Frame(
            scene,
            parent,
            move.ply,
            number,
            name,
            move.text,
            tree.seconds(node) if self.timed and is_main else None,
            faces_of(self.clocks) if is_main and self.has_clocks else self._faces_kept(parent),
            variation=not is_main,
            fault=fault and results.with_names(fault, self.record),
            loses=is_main and move.ply > self.report.plies and self.report.valid,
            latin=latin,
        )
        if not node:
            return frame
        if tree.child(tree.parent(node)) != node and (opening := tree.openings.get(node)):
            scene = with_comments(scene, opening)
            frame = replace(frame, scene=scene, comments_before=notes.prose(opening))
        comments, glyphs = tree.comments_after(node), tree.glyphs.get(node, [])
        return self._annotated(frame, comments, glyphs) if comments or glyphs else frame

    def _annotated(self, frame: Frame, comments: list[str], glyphs: list[int]) -> Frame:
        clocks, seconds = frame.clocks, frame.seconds
        if (reading := clock_reading(comments)) is not None and not self.has_clocks:
            face = ClockFace(reading, 0)
            clocks = (face, clocks[1]) if self.board.turn == "first" else (clocks[0], face)
        return replace(
            frame,
            scene=with_comments(frame.scene, comments),
            seconds=clock_reading(comments, ELAPSED) if seconds is None else seconds,
            clocks=clocks,
            glyphs=notes.glyphs(glyphs),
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

    def _end_variation(self, node: int, frame_of: dict[int, int]) -> None:
        tree, frames = self.tree, self.frames
        has_moves = tree.is_move(node)
        if unread := tree.unread.get(node):
            move = self._unread(ROOT if has_moves else node, tree.ply(node) + has_moves, unread)
            frames.append(self._frame(move, frame_of[node if has_moves else tree.parent(node)]))
            return
        ending = tree.endings.get(node, "")
        if isinstance(self.board, BaseBoard):
            ending = results.variation_result(self.board, ending or None, self.record)
        if has_moves:
            frames[frame_of[node]] = replace(frames[frame_of[node]], ending=ending)
        elif aside := " ".join([*notes.prose(tree.openings.get(node, [])), ending]).strip():
            replaced = frame_of[tree.child(tree.parent(node))]
            frames[replaced] = replace(frames[replaced], asides=[*frames[replaced].asides, aside])

    def _unread(self, node: int, ply: int, text: str) -> _Move:
        """The move at which a variation could be read no further, and why. The reader's reason is
        better, since it knew the file's language, but a converted game no longer has it."""
        for each in self.record.problems:
            if each.ply == ply and each.move and each.reason and text.startswith(each.move):
                return _Move(node, False, ply, each.move, None, CrossboardError(each.reason))
        written = match[1] if (match := _FIRST_MOVE.match(text)) else "?"
        move = _Move(node, False, ply, written, None, CrossboardError("it cannot be played"))
        try:
            if isinstance(self.board, BaseBoard):
                movetext.read_move(self.board, written)
        except CrossboardError as error:
            move.error = error
        return move

    def _fault_of(self, move: _Move) -> str | None:
        if move.is_main and move.ply > self.report.plies:
            if self.fault:
                return self.fault.reason or self.fault.message
            if self.report.status != Status.ILLEGAL_MOVE or not move.error:
                return self.report.reason or "this move was not played"
        return move.error.reason if move.error else None

    def _names(self, move: _Move) -> tuple[str, str]:
        if isinstance(self.board, BaseBoard):
            if move.action:
                return moves.legal_names_of(self.board, move.action)
            with suppress(CrossboardError):
                return moves.names_of(self.board, Action.parse(move.text))
        return move.text, ""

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
