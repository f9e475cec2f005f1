"""Telling the binary files, and the web pages with games in them, from all else. Every file is
asked about, so this imports none of the readers."""

import re
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from crossboard.errors import RecordError
from crossboard.formats.base import ReadOptions
from crossboard.formats.registry import FORMATS, format_of_suffix
from crossboard.formats.stream.encoding import encoding_named

RECORD, LIBRARY = b"CCBridge Record\0", b"CCBridgeLibrary\0"
HEAD = 1024
PAGE_HEAD = 4 * 2**20
"""A saved page may have its pictures and scripts within it, before the game."""


class Peekable(Protocol):
    """Both give fewer bytes than are asked for only at the end."""

    def peek(self, size: int) -> bytes: ...

    def read(self, size: int, /) -> bytes: ...


def binary_format(head: bytes, name: str, told: str | None) -> str | None:
    """A file that is named as binary, and is no text, is taken for a damaged one."""
    named = FORMATS[told] if told else format_of_suffix(name)
    is_named = named is not None and named.is_binary
    if (told and not is_named) or b"\0" not in head[:HEAD]:
        return None
    if head.startswith(b"CCBridge") and head[8] != 0:
        return "cbl" if head.startswith(LIBRARY) else "cbr"
    if head.startswith(b"XQ") and head[2] < ord(" "):
        return "xqf"
    is_wide_text = head.startswith((b"\xff\xfe", b"\xfe\xff"))
    return named.name if named and is_named and not is_wide_text else None


def is_named_as_page(name: str) -> bool:
    return name.lower().endswith((".html", ".htm"))


def is_page(head: bytes, name: str) -> bool:
    return (
        is_named_as_page(name) or head[:HEAD].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] == b"<"
    )


def page_options(page: bytes, options: ReadOptions) -> ReadOptions | None:
    """How to read a page, from its first `PAGE_HEAD` bytes; None if it has no game."""
    has_game = re.search(rb"(?i)\[DhtmlXQ_(?:movelist|binit|fen)\]", page.replace(b"\0", b""))
    if not has_game or options.format not in (None, "dhtmlxq"):
        return None
    return replace(options, format="dhtmlxq", encoding=options.encoding or _charset(page))


def _charset(page: bytes) -> str | None:
    """The encoding that a page declares, if its bytes bear that out. One that is saved anew as
    UTF-8 often keeps its old declaration."""
    declared = re.search(rb"(?i)<meta[^<>]{0,200}charset\s{0,9}=[\s\"']{0,9}([-\w]{1,20})", page)
    if declared and not _decodes(page, "utf-8"):
        with suppress(RecordError):
            encoding = encoding_named(declared[1].decode())
            is_narrow = not encoding.startswith("utf")
            return encoding if is_narrow and _decodes(page, encoding) else None
    return None


def _decodes(page: bytes, encoding: str) -> bool:
    try:
        page[: page.rfind(b"]") + 1].decode(encoding)
    except UnicodeError:
        return False
    return True
