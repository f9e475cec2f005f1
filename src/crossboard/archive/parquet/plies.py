"""Plies as the rows of a table. Columns are named with their Arrow types."""

from functools import lru_cache
from typing import Any

from crossboard import movetext
from crossboard.archive.parquet.column import Column
from crossboard.errors import CrossboardError
from crossboard.formats import exporting
from crossboard.kernel.tree import Tree
from crossboard.movetext import fen
from crossboard.notation import Action
from crossboard.record.clock import Clocks
from crossboard.record.commands import clock_reading, evaluation
from crossboard.record.model import Record
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.start import clocks_of, replay_board
from crossboard.rules import actions
from crossboard.rules.board import BaseBoard
from crossboard.styles.pairing import Pairing

PLY_COLUMNS = {
    "game_id": "int64",
    "ply": "int32",
    "side": "string",
    "pan": "string",
    "feen": "string",
    "fen": "string",
    "uci": "string",
    "seconds": "float64",
    "clock": "float64",
    "eval": "int32",
    "mate": "int32",
    "key": "uint64",
    "key_before": "uint64",
    "feen_before": "string",
    "fen_before": "string",
}
POSITION_COLUMNS = "feen", "fen", "key", "key_before", "feen_before", "fen_before"


class PlyTable:
    def __init__(self) -> None:
        self.columns = [Column() for _ in PLY_COLUMNS]
        self.game_id, self.ply, self.side, self.pan, self.feen, self.fen = self.columns[:6]
        self.uci, self.seconds, self.clock, self.points, self.mate = self.columns[6:11]
        self.key, self.key_before, self.feen_before, self.fen_before = self.columns[11:]

    def add(self, number: int, record: Record, plies: int) -> None:
        """Each of the first `plies`, which must be playable, with the positions around it."""
        if not plies:
            return
        board, tree = replay_board(record, True), record.game_tree
        clocks = clocks_of(record) if exporting.is_timed(record) else None
        is_second = board.turn == "second"
        if isinstance(board, BaseBoard):
            self._play(board, tree, plies)
        else:
            self._play_mechanically(board, tree.main_line()[:plies])
        for ply in range(1, plies + 1):
            self.game_id.add_integer(number)
            self.ply.add_integer(ply)
            self.side.add_text(b"second" if is_second else b"first")
            is_second, node = not is_second, tree.node_at(ply)
            comments = tree.comments.get(node) if tree.comments else None
            self._add_time(clocks, tree.seconds(node), comments)
            self._add_evaluation(comments)

    def _play(self, board: BaseBoard, tree: Tree, plies: int) -> None:
        machine, names = board.machine, _names_in(board.setup.pairing, board.width, board.height)
        has_fen = fen.has_fen(board)
        writer = fen.writer_for(*board.styles) if has_fen and fen.is_plain(board) else None
        may_gain_fen = board.setup.has_foreign_pieces
        self.feen_before.add_text(board.feen().encode())
        self.fen_before.add_text(fen.write(board).encode() if has_fen else None)
        for ply in range(plies):
            if ply:
                self.feen_before.add_last_text_of(self.feen)
                self.fen_before.add_last_text_of(self.fen)
            move = board.fit_node(tree, tree.node_at(ply + 1), True)
            key = move
            both = names.get(key)
            if both is None:
                both = _names(board, actions.action_of(move))
                if both[0] != b"...":  # Janggi's pass is named after its general's square.
                    names[key] = both
            self.pan.add_text(both[0])
            self.uci.add_text(both[1] if has_fen else None)
            self.key_before.add_key(machine.state.key())
            machine.push(move)
            self.key.add_key(machine.state.key())
            machine.write_feen(self.feen.text)
            self.feen.end_text()
            if writer is not None:
                writer.write(machine.state, board._move_number(), self.fen.text)
                self.fen.end_text()
            else:
                has_fen = fen.has_fen(board) if may_gain_fen else has_fen
                self.fen.add_text(fen.write(board).encode() if has_fen else None)

    def _play_mechanically(self, board: MechanicalBoard, moves: list[tuple[str, float]]) -> None:
        for text, _ in moves:
            self.feen_before.add_text(board.feen().encode())
            board.push(text)
            self.pan.add_text(text.encode())
            self.feen.add_text(board.feen().encode())
            for column in self.fen, self.fen_before, self.uci, self.key, self.key_before:
                column.add_null()

    def _add_time(self, clocks: Clocks | None, seconds: float, comments: list[str] | None) -> None:
        clock = None
        if clocks is None:
            self.seconds.add_null()
        else:
            clock = clocks.running()
            clocks.spend(seconds)
            self.seconds.add_float(seconds)
        if clock is not None:
            self.clock.add_float(clock.left / 1e6)
        elif comments and (reading := clock_reading(comments)) is not None:
            self.clock.add_float(reading)
        else:
            self.clock.add_null()

    def _add_evaluation(self, comments: list[str] | None) -> None:
        points, mate = evaluation(comments) if comments else (None, None)
        _add_if_known(self.points, points)
        _add_if_known(self.mate, mate)

    def as_table(self, arrow: Any) -> Any:
        schema = arrow.schema(PLY_COLUMNS.items())
        arrays = [
            each.as_array(arrow, at.type) for each, at in zip(self.columns, schema, strict=True)
        ]
        return arrow.table(arrays, schema=schema)


def _add_if_known(column: Column, value: int | None) -> None:
    if value is None:
        column.add_null()
    else:
        column.add_integer(value)


@lru_cache(maxsize=16)
def _names_in(pairing: Pairing, width: int, height: int) -> dict[int, tuple[bytes, bytes | None]]:
    """A move's names do not depend on the position, so they are kept by the kernel's move."""
    return {}


def _names(board: BaseBoard, action: Action) -> tuple[bytes, bytes | None]:
    """In PAN, and for engines."""
    try:
        notation: movetext.Notation = "usi" if board.styles[0].fen == "shogi" else "uci"
        return str(action).encode(), movetext.write_move(board, action, notation).encode()
    except CrossboardError:
        return str(action).encode(), None
