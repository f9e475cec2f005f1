"""From a document of the later edition to a record."""

import math
from collections.abc import Iterator
from datetime import date, time
from typing import Any

import msgspec

from crossboard.errors import Problem, RecordError
from crossboard.formats import exporting
from crossboard.formats.base import ReadOptions
from crossboard.formats.pcn.later_edition.header import read_header, write_header
from crossboard.formats.pcn.later_edition.ply import read_ply
from crossboard.formats.pcn.later_edition.shape import (
    OURS,
    THEIRS,
    Document,
    Object,
    StoredVariation,
    filled,
    without,
)
from crossboard.limits import check_nesting, check_plies
from crossboard.record.lines import Line, Node, tree_of
from crossboard.record.model import Record
from crossboard.record.schema import validated


def from_value(value: Object, line: int, options: ReadOptions) -> Record:
    document = _as_json(value, "")
    validated(document, Document)
    plies = document.get("plies", [])
    ours = document.get("meta", {}).get(OURS) or {}
    check_plies(_count(plies) + _count_variations(ours))
    untimed = bool(plies) and all(ply.get("elapsed_ms") is None for ply in plies)
    record = read_header(document, untimed)

    # Whether a time goes without saying depends on all the times, so they come first.
    record.game_tree.extend([(ply["pmn"], ply.get("elapsed_ms") or 0) for ply in plies])
    main = Line(_read_plies(plies, exporting.is_timed(record)), ours.get("comments", []))
    if main.nodes:
        main[0].variations = [_read_variation(each) for each in ours.get("variations", [])]
    elif ours.get("variations"):
        raise RecordError(f"meta.{OURS}.variations: there is no first ply to replace", "schema")
    record.game_tree = tree_of(main)

    # Keep each section that the record would not give back as it is.
    rewritten = write_header(record) | ({"plies": plies} if plies else {})
    header = document | {"meta": _meta_without_annotations(document)}
    if "meta" not in document or (ours and not header["meta"]):
        del header["meta"]
    if kept := {key: part for key, part in header.items() if rewritten.get(key, ...) != part}:
        record.facts[THEIRS] = kept
    check_nesting(record.facts, 2)
    record.line, record.problems = line, tuple(_unrefereed(main))
    return record


def _as_json(value: Any, path: str) -> Any:
    """TOML has dates, which become text, and infinities, which JSON cannot hold."""
    if isinstance(value, dict):
        return {key: _as_json(item, f"{path}.{key}") for key, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item, f"{path}[{index}]") for index, item in enumerate(value)]
    if isinstance(value, float) and not math.isfinite(value):
        raise RecordError(f"{path[1:200]}: expected a finite number", "schema")
    return msgspec.to_builtins(value) if isinstance(value, date | time) else value


def _count(plies: list[Object]) -> int:
    return len(plies) + sum(map(_count_variations, plies))


def _count_variations(holder: Object) -> int:
    return sum(_count(each["plies"]) or 1 for each in holder.get("variations", ()))


def _meta_without_annotations(document: Object) -> Object:
    meta = document.get("meta", {})
    ours = without(meta.get(OURS) or {}, ("comments", "variations"))
    return without(meta, [OURS]) | filled({OURS: ours})


def _read_plies(plies: list[Object], is_timed: bool) -> list[Node]:
    nodes = [read_ply(ply, is_timed) for ply in plies]
    for ply, node, replaced in zip(plies, nodes, nodes[1:], strict=False):
        if variations := ply.get("variations"):
            replaced.variations = list(map(_read_variation, variations))
            custom = [without(each, StoredVariation.__struct_fields__) for each in variations]
            node.extra = without(node.extra, ["variations"])
            if any(custom):
                node.extra["variations"] = custom
    return nodes


def _read_variation(theirs: Object) -> Line:
    plies = theirs["plies"]
    line = Line(_read_plies(plies, any(ply.get("elapsed_ms") for ply in plies)))
    line.comments = [] if theirs.get("comment") is None else [theirs["comment"]]
    line.name, line.ending, line.unread = map(theirs.get, ("name", "ending", "unread"))
    return line


def _unrefereed(main: Line) -> Iterator[Problem]:
    for ply, node in main.walk():
        if any("plies" in each for each in node.extra.get("variations", ())):
            message = (
                f"the variations after ply {ply}, the last of its line, replace no move; "
                "they are kept as a note on it, and not refereed"
            )
            yield Problem("warning", "notation", ply, message)
            return
