"""Where PGN games start, and their tags. Every character of an archive passes through here."""

import re

from crossboard.kernel.native import PADDING

_ESCAPE = re.compile(r'\\([\\"])')


def _past_spaces(data: bytes, index: int) -> int:
    while data[index] == ord(" ") or data[index] == ord("\t"):
        index += 1
    return index


def _line_end(data: bytes, index: int) -> int:
    while data[index] not in b"\n\0":
        index += 1
    return index


def _name_end(data: bytes, index: int) -> int:
    while True:
        character = data[index]
        if character <= ord(" ") or character in (ord('"'), ord("["), ord("]")):
            return index
        index += 1


def _tag_end(data: bytes, index: int) -> int:
    """Past the tag whose [ is here; 0 if there is none, and -1 if its line never closes it.
    Programs forget to escape quotes and backslashes, so only "] can end a value."""
    name = _past_spaces(data, index + 1)
    index = _past_spaces(data, _name_end(data, name))
    if index == name or data[index] != ord('"'):
        return 0
    while True:
        index += 1
        character = data[index]
        if character == ord('"'):
            end = _past_spaces(data, index + 1)
            if data[end] == ord("]"):
                return end + 1
        elif character == ord("\\") and data[index + 1] in (ord("\\"), ord('"')):
            index += 1
            if data[index] == ord('"') and data[index + 1] == ord("]"):
                end = _past_spaces(data, index + 2)
                if data[end] in b"\n\0":
                    return index + 2
        elif character in b"\n\0":
            return -1


def _starts_anew(data: bytes, index: int) -> bool:
    """Whether [Event " stands here after an empty line, which always starts a game."""
    if index < 2 or data[index + 1] != ord("E") or data[index - 1] != ord("\n"):
        return False
    if data[index : index + 8] != b'[Event "':
        return False
    index -= 2
    while index and data[index] in b" \t":
        index -= 1
    return data[index] == ord("\n")


def padded(text: str) -> bytes:
    """A byte for each character, and then zeros, at which every scan stops."""
    data = text.replace("\ufeff", " ").encode("ascii", "replace")
    return data.replace(b"\0", b" ") + PADDING


def game_starts(text: str) -> list[int]:
    """Where each run of tags begins."""
    kept = padded(text)
    data = kept  # compiled, this is a pointer into the bytes
    starts = []
    in_tags = False
    index = 0
    while data[index]:
        while not in_tags and data[index] not in b"{[;%\0":
            index += 1
        character = data[index]
        index += 1
        if character not in b"{[;%":
            in_tags &= character <= ord(" ")
        elif character == ord("{"):
            while data[index] not in b"}\0":
                if data[index] == ord("[") and _starts_anew(data, index):
                    break
                index += 1
            in_tags = False
        elif character == ord("["):
            end = _tag_end(data, index - 1)
            if end:
                if not in_tags or _starts_anew(data, index - 1):
                    starts.append(index - 1)
                index = end if end > 0 else _line_end(data, index)
            in_tags = end != 0
        elif character == ord(";") or index == 1 or data[index - 2] == ord("\n"):
            index = _line_end(data, index)
    return starts


def read_tags(text: str, data: bytes) -> tuple[dict[str, str], int, int]:
    """The tags at the start of a game, how many were written, and where they end."""
    tags = {}
    count = 0
    index = 0
    last = 0
    while data[index]:
        if data[index] <= ord(" "):
            index += 1
            continue
        if data[index] in b";%":
            index = _line_end(data, index)
            continue
        end = _tag_end(data, index) if data[index] == ord("[") else 0
        if end <= 0:
            break
        last = end
        end -= 1
        while data[end] != ord('"'):
            end -= 1
        name = _past_spaces(data, index + 1)
        name_end = _name_end(data, name)
        value = text[_past_spaces(data, name_end) + 1 : end]
        tags[text[name:name_end]] = _ESCAPE.sub(r"\1", value) if "\\" in value else value
        count += 1
        index = last
    return tags, count, last
