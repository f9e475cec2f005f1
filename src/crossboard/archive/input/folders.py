"""Which files of a folder or an archive are games."""

import os
import re
from collections.abc import Iterator

from crossboard.archive.input.streams import PeekableStream
from crossboard.errors import RecordError
from crossboard.formats.registry import FORMATS
from crossboard.formats.stream.detection import HEAD, detect
from crossboard.formats.stream.encoding import wide_encoding
from crossboard.formats.xiangqi.signs import is_named_as_page

# These may quote a game, or number their lines as one does, so their content would mislead.
_DOCUMENT = re.compile(
    r"(?:\A|/)(?:readme|licen[cs]e|copying|notice|changelog|makefile)(?:\.[^/]*)?\Z"
    r"|\.(?:md|rst|css|js|py|sh|ipynb|xml|svg|csv|tsv|ya?ml|pdf|docx|xlsx|odt|ods)\Z",
    re.IGNORECASE,
)
_HIDDEN = re.compile(r"(?:\A|/)(?:\.(?!\.?(?:/|\Z))|__MACOSX(?:/|\Z))")
_GAME_SUFFIXES = tuple(suffix for each in FORMATS.values() for suffix in each.suffixes)
_SHARED_SUFFIXES = ".json", ".toml"
_KEY_OF_A_GAME = re.compile(rb'"(?:setup|moves|plies|header|initial)"')


def walk(folder: str, above: frozenset[str] = frozenset()) -> Iterator[str | OSError]:
    """Each file that is not hidden, by name. Links are followed, but never in a circle."""
    real = os.path.realpath(folder)
    if real in above:
        return
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield error
        return
    for entry in entries:
        if is_hidden(entry.name):
            continue
        try:
            if entry.is_dir():
                yield from walk(entry.path, above | {real})
            elif entry.is_file():
                yield entry.path
            else:
                entry.stat()  # A broken link is worth a message, but a pipe or a socket is not.
        except OSError as error:
            yield error


def is_hidden(path: str) -> bool:
    return bool(_HIDDEN.search(path))


def is_document(name: str) -> bool:
    return not _is_named_as_games(name) and bool(_DOCUMENT.search(name.replace(os.sep, "/")))


def may_hold_games(name: str, stream: PeekableStream, told_format: str | None) -> bool:
    """A file that is named as a game, or that breaks, always gets a verdict."""
    if is_named_as_page(name):
        return False
    if _is_named_as_games(name) and not name.lower().endswith(_SHARED_SUFFIXES):
        return True
    head = stream.peek(HEAD + 1)
    if stream.error:
        return True
    if wide := wide_encoding(head):
        head = head.decode(wide, "ignore").encode()
    if b"\0" in head[:1024]:
        return False
    try:
        reader = detect(head, "", told_format)
    except RecordError:
        return False
    if name.lower().endswith(".toml"):
        return reader == "toml_game"
    return not reader.startswith("json") or bool(_KEY_OF_A_GAME.search(head))


def _is_named_as_games(name: str) -> bool:
    return name.lower().endswith(_GAME_SUFFIXES)
