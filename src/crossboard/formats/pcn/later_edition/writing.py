"""From a record to a document of the later edition."""

from collections.abc import Iterator
from itertools import zip_longest

from crossboard.errors import ConversionError, CrossboardError, RecordError, TooLargeError
from crossboard.formats import exporting
from crossboard.formats.base import ReadOptions, Written
from crossboard.formats.json import syntax
from crossboard.formats.pcn.later_edition.header import is_untimed, read_header, write_header
from crossboard.formats.pcn.later_edition.ply import with_notes, write_ply
from crossboard.formats.pcn.later_edition.reading import from_value
from crossboard.formats.pcn.later_edition.shape import (
    LEVELS_PER_VARIATION,
    OURS,
    SECTIONS,
    THEIRS,
    Document,
    Object,
    filled,
    milliseconds,
)
from crossboard.limits import MAX_GAME_BYTES, MAX_NESTING, check_nesting, too_deep
from crossboard.record.lines import Line, Node, line_of
from crossboard.record.model import PCN_KEYS, Record
from crossboard.record.schema import validated


def write(record: Record) -> Written:
    try:
        main = line_of(record.game_tree)
        document, stale = _restore_sections(record)
        if main.nodes:
            document["plies"] = _write_plies(main, exporting.is_timed(record), 0)
        first = _write_variations(main[0], 0) if main.nodes else []
        if notes := filled({"comments": main.comments, "variations": first}):
            meta = document.get("meta", {})
            document["meta"] = meta | {OURS: meta.get(OURS, {}) | notes}
        check_nesting(document)
        in_order = {key: document[key] for key in (*SECTIONS, *document) if key in document}
        text = syntax.dumps(in_order) + "\n"
        if len(text.encode()) > MAX_GAME_BYTES:
            raise TooLargeError(f"the text would be past the limit of {MAX_GAME_BYTES >> 20} MiB")
        from_value(syntax.decode(text, 1)[0], 1, ReadOptions())  # The text must read back.
    except CrossboardError as error:
        raise ConversionError(f"pcn-plies cannot hold this game, but pcn can: {error}") from None
    return Written(text, [*_left_out(record, main), *stale])


def _restore_sections(record: Record) -> tuple[Object, list[str]]:
    """The header, with each kept section that still says what the record does; and the others."""
    header, kept = write_header(record), record.facts.get(THEIRS, {})
    if not isinstance(kept, dict):
        return header, [exporting.in_players_words(THEIRS)]

    def meaning(document: Object) -> Record | None:
        try:
            validated(document, Document)
            return read_header(document, is_untimed(record))
        except RecordError:
            return None

    meant = meaning(header)
    fitting = {
        key: kept[key] for key in kept if meant and meaning(header | {key: kept[key]}) == meant
    }
    return header | fitting, [f"the file's earlier {key}" for key in kept if key not in fitting]


def _write_plies(line: Line, is_timed: bool, depth: int) -> list[Object]:
    if depth * LEVELS_PER_VARIATION > MAX_NESTING:
        raise too_deep()
    plies = []
    for node, replaced in zip_longest(line, line.nodes[1:]):
        ply = with_notes(write_ply(node, is_timed), node)
        if replaced and replaced.variations:
            kept = validated(ply.get("variations", []), list[Object], "a move's variations")
            custom = [each for each in kept if "plies" not in each]
            written = zip_longest(_write_variations(replaced, depth), custom)
            ply["variations"] = [(keys or {}) | each for each, keys in written if each]
            ply["variations"] += [each for each in kept if "plies" in each]
        plies.append(ply)
    return plies


def _write_variations(replaced: Node, depth: int) -> list[Object]:
    """What replaces the first move of a variation has no ply before it, and becomes its sibling."""
    written: list[Object] = []
    waiting = replaced.variations[::-1]
    while waiting:
        line = waiting.pop()
        comment = "\n".join(line.comments) if line.comments else None
        words = {
            "name": line.name,
            "comment": comment,
            "ending": line.ending,
            "unread": line.unread,
        }
        plies = _write_plies(line, any(node.seconds for node in line), depth + 1)
        said: Object = {key: word for key, word in words.items() if word is not None}
        written.append(said | {"plies": plies})
        waiting += line[0].variations[::-1] if line.nodes else []
    return written


def _left_out(record: Record, main: Line) -> Iterator[str]:
    """Only what is finer than the edition's clock, and custom keys that are its own words."""
    if any(milliseconds(n.seconds) / 1000 != round(n.seconds, 6) for _, n in main.walk()):
        yield "fractions of a millisecond"
    parts = [key for key in record.extra if key in SECTIONS and key not in PCN_KEYS]
    parts += [f"meta.{key}" for key in ("site", OURS) if key in record.facts]
    parts += ["sides.variant" for player in record.sides.values() if player.get("variant")][:1]
    yield from map(exporting.in_players_words, parts)
    yield from exporting.misfits(record)
