"""Writing a game as DhtmlXQ."""

import re

from crossboard.errors import ConversionError
from crossboard.formats import exporting
from crossboard.formats.base import Written
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.xiangqi.dhtmlxq import fields
from crossboard.formats.xiangqi.parsed import ARMIES, TO_FEN
from crossboard.kernel.tree import ROOT, Tree
from crossboard.movetext import fen
from crossboard.notation import Action
from crossboard.notation.side import Winner
from crossboard.record.model import Record
from crossboard.referee.report import Report
from crossboard.referee.walk import ENTER, LEAVE, Walk
from crossboard.rules.board import BaseBoard

_RESULTS: dict[Winner | None, str] = {"first": "红胜", "second": "黑胜", "none": "和棋"}
_NAMES = {tag: name for name, tag in fields.TAGS.items()} | {
    "White": "red",
    "WhiteElo": "redrating",
}
_SAID_OTHERWISE = "Result", "ResultText", "Game", "Variant", "Format", "FEN", "SetUp"


def write(record: Record) -> Written:
    board, report = exporting.playable(record, "dhtmlxq")
    if not fen.has_fen(board) or board.styles[0].name != "xiangqi":
        raise exporting.cannot_hold(board, "dhtmlxq")
    tree, lost = record.game_tree, exporting.lost_hands(board)
    if report.plies < tree.length:
        lost.append("the unplayed last move")
    header, held = _header(record, report, lost)
    values = {"ver": "www_dpxq_com", "init": "500,350", **header, "binit": _position(board)}
    if board.move_number != 1 or (board.turn == "second" and not report.plies):
        values["fen"] = fen.write(board)
    values |= _moves_and_comments(board, tree, report.plies, lost)
    text = "".join(
        f"[DhtmlXQ_{name}]{fields.as_value(value)}[/DhtmlXQ_{name}]\n"
        for name, value in values.items()
    )
    left_out = exporting.left_out(record, held | {"comments", "variations", "meta.move_number"})
    return Written(f"[DhtmlXQ]\n{text}[/DhtmlXQ]\n", left_out + list(dict.fromkeys(lost)))


def _header(record: Record, report: Report, lost: list[str]) -> tuple[dict[str, str], set[str]]:
    """The fields, and the parts of the record that they hold."""
    tags, parts = tag_fields.tags_of(record, "Red")
    tag_fields.state_ending(tags, record.status)
    if tag_fields.DETAILS in tags:
        tags["Termination"] = tags.pop(tag_fields.DETAILS)
    held = set(parts) | ({"result"} if record.status in tag_fields.SAYABLE else set())
    header: dict[str, str] = {}
    for tag, value in tags.items():
        if tag in _SAID_OTHERWISE or not value.strip("?.- "):
            continue
        name = _NAMES.get(tag) or _other_name(tag)
        if name and name not in header:
            header[name] = value
        else:
            lost.append(f"the tag {tag[:40]}")
    if re.fullmatch(r"\d{4}\.\d\d\.\d\d", header.get("date", "")):
        header["date"] = header["date"].replace(".", "-")
    header["result"] = _RESULTS.get(report.winner) or tags.get("ResultText", "未知")
    return header, held


def _other_name(tag: str) -> str | None:
    """A user's tag is not to pass for the moves."""
    match = re.fullmatch(f"{fields.OTHER}([a-z0-9_]{{1,40}})", tag)
    return match[1] if match and not fields.NOT_A_TAG.fullmatch(match[1]) else None


def _position(board: BaseBoard) -> str:
    if (board.width, board.height) != (9, 10):
        raise ConversionError("dhtmlxq cannot hold a board of this size; pcn can")
    slots = ["99"] * len(ARMIES)
    points = [
        (fields.digits_of(at.file, at.rank), str(piece).translate(TO_FEN))
        for at, piece in board.pieces().items()
    ]
    # Each side is listed from its own right.
    for digits, letter in sorted(points, key=lambda p: int(p[0]) * (-1 if p[1].isupper() else 1)):
        free = (at for at, each in enumerate(ARMIES) if each == letter and slots[at] == "99")
        if (slot := next(free, None)) is None:
            raise ConversionError("dhtmlxq cannot hold more pieces than a set has; pcn can")
        slots[slot] = digits
    return "".join(slots)


def _moves_and_comments(board: BaseBoard, tree: Tree, stop: int, lost: list[str]) -> dict[str, str]:
    walk, lines = Walk(board, tree, stop), [(0, "movelist")]
    moves: dict[str, list[str]] = {"movelist": []}
    comments = {(0, 0): tree.comments_after(ROOT)}
    for event in walk:
        node, (number, name) = walk.node, lines[-1]
        place = number, tree.ply(node)
        if event == ENTER:
            lines.append((len(moves), f"move_{number}_{tree.ply(node)}_{len(moves)}"))
            # A variation has no place for a comment before its first move.
            comments[len(moves), tree.ply(node)] = tree.openings.get(node, [])
            moves[lines[-1][1]] = []
        elif event == LEAVE:
            lines.pop()
            if number and (node in tree.unread or not walk.is_playable):
                lost.append("the illegal end of a variation")
        elif walk.is_playable:
            moves[name].append(_digits(walk.action))
            comments[place] = comments.get(place, []) + tree.comments_after(node)
        else:
            walk.skip_variations()  # They would have no move to replace.
    found = {name: "".join(each) for name, each in moves.items() if each or name == "movelist"}
    for (number, ply), texts in comments.items():
        if texts:
            found[f"comment{number}_{ply}" if number else f"comment{ply}"] = "\n".join(texts)
    return found


def _digits(action: Action) -> str:
    if not (action.origin and action.target):
        raise ConversionError(f"dhtmlxq has no way to write {action}; pcn has")
    return "".join(fields.digits_of(at.file, at.rank) for at in (action.origin, action.target))
