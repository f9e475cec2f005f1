"""One ply of a document, to and from a move with its notes."""

from crossboard.formats.pcn.later_edition.shape import (
    ASSESSMENTS,
    CAPTURED_BECOMES,
    GLYPHS,
    Object,
    filled,
    milliseconds,
    without,
)
from crossboard.record.lines import Node


def read_ply(ply: Object, is_timed: bool) -> Node:
    """The node's `extra` has whatever the node would not give back, and None for a missing time."""
    node = Node(CAPTURED_BECOMES.sub("", ply["pmn"]), (ply.get("elapsed_ms") or 0) / 1000)
    node.comments = [ply["comment"]] if ply.get("comment") else []
    glyph = GLYPHS.get(ply.get("assessment", ""))
    node.glyphs = ply.get("nags") or ([glyph] if glyph else [])
    rewritten = write_ply(node, is_timed)
    node.extra = {key: item for key, item in ply.items() if rewritten.get(key, ...) != item}
    if is_timed and "elapsed_ms" not in ply:
        node.extra["elapsed_ms"] = None
    return node


def write_ply(node: Node, is_timed: bool) -> Object:
    ply: Object = {"pmn": node.action}
    if is_timed:
        ply["elapsed_ms"] = milliseconds(node.seconds)
    assessment = next(filter(None, map(ASSESSMENTS.get, node.glyphs)), None)
    nags = node.glyphs if len(node.glyphs) > bool(assessment) else []
    comment = "\n".join(node.comments)
    return ply | filled({"assessment": assessment, "nags": nags, "comment": comment})


def with_notes(ply: Object, node: Node) -> Object:
    """Add the node's `extra`. Where the two differ, the node has been edited since, and wins."""
    ply = ply | without(node.extra, ply)
    if CAPTURED_BECOMES.sub("", str(node.extra.get("pmn"))) == node.action:
        ply["pmn"] = node.extra["pmn"]
    if not node.seconds and node.extra.get("elapsed_ms", 0) is None:
        del ply["elapsed_ms"]
    return ply
