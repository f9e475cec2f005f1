"""A style file's text as tables of keys, one for each army; and such tables as text again."""

import re
import tomllib
from base64 import b64encode
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from crossboard.errors import StyleError, quote
from crossboard.limits import MAX_NESTING
from crossboard.notation import SIDES

Table = dict[str, Any]

IMAGE_START = "data:image/svg+xml;base64,"
MAX_IMAGE_BYTES = 256 * 1024
# These keys make a style itself, and so are never inherited.
_OWN_KEYS = "name letter other_letters title about pair weights".split()  # noqa: SIM905
_START_KEYS = ("army", "second_army", "hand", "start", "odds", "set_ups")


def parsed(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        reason = f"it nests past {MAX_NESTING}" if isinstance(error, RecursionError) else error
        raise StyleError(f"it is not TOML: {reason}") from None


def tables_in(file: Table, parent_table: Callable[[str], Table]) -> list[Table]:
    """Each army's keys, with those that it inherits. The one with the file's name comes first."""
    parent: Table = {}
    if "inherits" in file:
        try:
            parent = parent_table(str(file["inherits"]))
        except StyleError as error:
            raise StyleError(f"inherits: {error}") from None
    inherited = {key: value for key, value in parent.items() if key not in _OWN_KEYS}
    shared = _child_of(inherited, {key: value for key, value in file.items() if key not in SIDES})
    if file.keys().isdisjoint(SIDES):
        return [shared]
    armies = []
    for side in SIDES:
        if not isinstance(own := file.get(side, {}), dict) or "inherits" in own:
            raise StyleError(f"{side}: give a table of the keys in which this army differs")
        armies.append(_child_of(shared, own))
    names = [army.get("name") for army in armies]
    if names.count(shared.get("name")) != 1:
        raise StyleError("first.name: one army goes by the game's name; give the other its own")
    own, other = armies if names[0] == shared.get("name") else armies[::-1]
    return [own | {"pair": names}, other]


def _child_of(parent: Table, child: Table) -> Table:
    if "army" in child or "start" in child:
        parent = {key: value for key, value in parent.items() if key not in _START_KEYS}
    return _merged(parent | ({"army": []} if child.get("start") else {}), child)


def _merged(parent: Table, child: Table) -> Table:
    """Tables merge key by key, and `false` removes what was inherited."""
    merged = dict(parent)
    for key, value in child.items():
        if isinstance(value, dict) and isinstance(parent.get(key), dict):
            merged[key] = _merged(parent[key], value)
        elif value is False and key in parent and not isinstance(parent[key], bool):
            del merged[key]
        else:
            merged[key] = value
    return merged


def text_of(tables: list[Table]) -> str:
    """A file that needs no other, for what `tables_in` gives."""
    armies = [{key: value for key, value in each.items() if key != "inherits"} for each in tables]
    if len(armies) == 1:
        return _written(armies[0])
    own, other = armies
    order = (own, other) if own.pop("pair")[0] == own["name"] else (other, own)
    shared = {"name": own["name"]} | {k: v for k, v in own.items() if v == other.get(k)}
    shared = {key: value for key, value in shared.items() if key not in _START_KEYS}
    parts = ({k: v for k, v in army.items() if v != shared.get(k)} for army in order)
    return _written(shared | dict(zip(SIDES, parts, strict=True)))


def _written(file: Table) -> str:
    import tomli_w

    # The library puts each item of a list on a line of its own, which makes a style hard to read.
    text = tomli_w.dumps(file)
    return re.sub(r"(?ms)(?<= = )\[\n(.*?),\n\]$", lambda found: _in_one_line(found[1]), text)


def _in_one_line(items: str) -> str:
    return (
        "["
        + re.sub(r",?\n *\]", "]", re.sub(r"(?<=\[)\n *", "", items.strip())).replace("\n    ", " ")
        + "]"
    )


def with_images(text: str, folder: Path) -> str:
    """The file with its images written into it, so that the text is all that another process
    needs. Only those in its own folder are taken, lest a stranger's file copy yours into a page."""
    file = parsed(text)
    rules = [rule for rule in _rules_in(file) if isinstance(rule.get("image"), str | list)]
    for rule in rules:
        names = [rule["image"]] if isinstance(rule["image"], str) else rule["image"]
        images = [_image(str(name), folder) for name in names]
        rule["image"] = images[0] if isinstance(rule["image"], str) else images
    return _written(file) if rules else text


def _rules_in(file: Table) -> Iterator[Table]:
    for part in file, *map(file.get, SIDES):
        pieces = part.get("pieces") if isinstance(part, dict) else None
        if isinstance(pieces, dict):
            yield from (rule for rule in pieces.values() if isinstance(rule, dict))


def _image(name: str, folder: Path) -> str:
    if name.startswith(IMAGE_START):
        return name
    try:
        path = (folder / name).resolve()
        if path.suffix.lower() != ".svg" or not path.is_relative_to(folder.resolve()):
            raise ValueError("name an .svg file in the style file's own folder, or below it")
        if not path.is_file() or path.stat().st_size > MAX_IMAGE_BYTES:
            raise ValueError(f"there is no such file of up to {MAX_IMAGE_BYTES // 1024} KiB")
        return IMAGE_START + b64encode(path.read_bytes()).decode()
    except (OSError, ValueError) as error:
        raise StyleError(f"image: {quote(name)}: {error}") from None
