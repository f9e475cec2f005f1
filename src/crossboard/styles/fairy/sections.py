"""The sections of a variants.ini, with their keys still as text."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from crossboard.errors import StyleError, quote

_HEADER = re.compile(r"\[\s*([^]:\s]+)\s*(?::\s*([^]\s]*)\s*)?\]\s*(?:[#;].*)?")


class Section(NamedTuple):
    name: str
    parent: "Section | str"
    """Only its name, if it is not known; that is empty if there is none."""
    entries: dict[str, str]
    faults: list[str]
    """About its lines that could not be read."""

    def __repr__(self) -> str:
        return f"<Section {self.name}>"


def is_ini(text: str) -> bool:
    """A style in TOML starts with its name, and not with a section."""
    lines = map(str.strip, text.splitlines())
    return next((line for line in lines if line[:1] not in "#;"), "").startswith("[")


def sections_in(text: str, known: dict[str, Section]) -> dict[str, Section]:
    """By name, in lower case. As in Fairy-Stockfish, a parent comes before its child, and of two
    sections with one name the first holds."""
    found: dict[str, Section] = {}
    section = Section("", "", {}, [])
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        key, sign, value = line.partition("=")
        if line.startswith("["):
            if not (header := _HEADER.fullmatch(line)):
                raise StyleError(f"line {number}: write {quote(line)} as [name] or [name:parent]")
            name, parent = header[1].lower(), (header[2] or "").lower()
            section = Section(name, found.get(parent) or known.get(parent) or parent, {}, [])
            found.setdefault(name, section)
        elif line[:1] in "#;":
            continue
        elif sign:
            section.entries[key.strip()] = value.strip()
        else:
            section.faults.append(f"line {number}: write {quote(line)} as key = value")
    return found


@cache
def games_of_the_engine() -> dict[str, Section]:
    """Those of Fairy-Stockfish's own games that a section may inherit from."""
    return sections_in(Path(__file__).with_name("games.ini").read_text(encoding="utf-8"), {})
