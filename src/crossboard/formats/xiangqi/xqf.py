"""XQStudio's XQF: a header of 1,024 bytes and a tree of moves, scrambled after version 10."""

import re
from collections.abc import Iterator
from contextlib import suppress

from crossboard.errors import RecordError
from crossboard.formats.stream.encoding import detect_encoding
from crossboard.formats.xiangqi.parsed import (
    WINNERS,
    Cursor,
    ParsedGame,
    Step,
    at_byte,
    grow_tree,
    placed,
    point,
)

_HEADER_BYTES = 1024
_LAST_PLAIN, _FIRST_ROTATED, _LATEST = 10, 12, 18
_PIECES, _FIRST_PLY, _TURN, _RESULT, _TYPE, _TITLE = 16, 48, 50, 51, 64, 80
# Each is a byte for its length, and then room for its text.
_FIELDS = {
    "Title": (_TITLE, 64),
    "Subtitle": (144, 64),
    "Event": (208, 64),
    "Date": (272, 16),
    "Site": (288, 16),
    "Red": (304, 16),
    "Black": (320, 16),
    "TimeRule": (336, 64),
    "RedTime": (400, 16),
    "BlackTime": (416, 16),
    "Annotator": (464, 16),
    "Author": (480, 16),
}
_TYPES = {0: "全局", 1: "布局", 2: "中局", 3: "残局"}
_KEY_PHRASE = b"[(C) Copyright Mr. Dong Shiwei.]"
_WHOLE_CHARACTERS = re.compile(rb"(?>[\x81-\xfe].|[^\x81-\xfe])*+", re.DOTALL)


class _Keys:
    """What is added to the pieces' points, to each move's, to a comment's size and to each byte."""

    def __init__(self, header: bytes) -> None:
        self.pieces = self.origin = self.target = self.size = 0
        self.stream = b""
        if header[2] > _LAST_PLAIN:
            mask, ors, seeds = header[3], header[8:12], header[12:16]
            self.pieces = _stirred(seeds[1], seeds[1])
            self.origin = _stirred(seeds[2], self.pieces)
            self.target = _stirred(seeds[3], self.origin)
            self.size = (seeds[0] * 256 + seeds[1]) % 32000 + 767
            self.stream = bytes(
                letter & (seeds[at % 4] & mask | ors[at % 4])
                for at, letter in enumerate(_KEY_PHRASE)
            )

    def unscrambled(self, body: bytes) -> bytes:
        plain, period = bytearray(body), len(self.stream)
        for at, key in enumerate(self.stream):
            table = bytes(range(256 - key, 256)) + bytes(range(256 - key))
            plain[at::period] = body[at::period].translate(table)
        return bytes(plain)


def _stirred(seed: int, factor: int) -> int:
    return (seed * seed * 54 + 221) * factor % 256


def parse(data: bytes, encoding: str | None) -> ParsedGame:
    if not data.startswith(b"XQ"):
        raise at_byte(RecordError("this is not XQF, which starts with the letters XQ"), 0)
    header = Cursor(data, 0).take(_HEADER_BYTES, "the header")
    version, keys = header[2], _Keys(header)
    game = ParsedGame(0, True, turn="second" if header[_TURN] == 1 else None)
    if version > _LATEST:
        game.doubts.append((2, f"version {version} of XQF is not known, and is read as {_LATEST}"))
    if version > _LAST_PLAIN and sum(header[12:16]) % 256:
        game.doubts.append((12, "the keys do not add up to zero, so the file may be damaged"))
    points = [_point(each - keys.pieces) for each in header[_PIECES:_FIRST_PLY]]
    shift = (keys.pieces + 1) % 32 if version >= _FIRST_ROTATED else 0
    game.pieces = placed(points[-shift:] + points[:-shift])
    game.move_number += int.from_bytes(header[_FIRST_PLY:_TURN], "little") // 2
    game.winner = WINNERS.get(header[_RESULT])
    if header[_RESULT] and not game.winner:
        game.doubts.append((_RESULT, f"the result {header[_RESULT]} is not known"))
    cursor = Cursor(keys.unscrambled(data[_HEADER_BYTES:]), _HEADER_BYTES)
    comments: list[tuple[Step, bytes]] = []
    grow_tree(game, _nodes(cursor, version, keys, comments))
    if not game.fault and (rest := data[cursor.offset :].rstrip(b"\0\x1a")):
        game.doubts.append((cursor.offset, f"the {len(rest):,} bytes after the game are not read"))
    _read_texts(game, header, comments, encoding)
    return game


def _point(value: int) -> str:
    return point(*divmod(value % 256, 10))


def _nodes(
    cursor: Cursor, version: int, keys: _Keys, comments: list[tuple[Step, bytes]]
) -> Iterator[tuple[Step, bool, bool]]:
    is_plain = version <= _LAST_PLAIN
    reply, alternative = (0xF0, 0x0F) if is_plain else (0x80, 0x40)
    while True:
        place = cursor.offset
        origin, target, flags, _ = cursor.take(4, "the next move")
        step = Step(_point(origin - 24 - keys.origin) + _point(target - 32 - keys.target), place)
        if (is_plain or flags & 0x20) and (size := cursor.number("a comment's size")):
            comments.append((step, cursor.take(size - keys.size, "a comment")))
        yield step, bool(flags & reply), bool(flags & alternative)


def _read_texts(
    game: ParsedGame, header: bytes, comments: list[tuple[Step, bytes]], told: str | None
) -> None:
    """The file does not name its encoding, so all its texts are weighed together."""
    rooms = dict(_FIELDS)
    if header[_TITLE] >= rooms["Title"][1]:  # Some programs let a long title run on into the next.
        rooms["Title"] = _TITLE, rooms["Title"][1] + rooms.pop("Subtitle")[1]
    fields = {
        name: header[at + 1 : at + size][: header[at]].partition(b"\0")[0]
        for name, (at, size) in rooms.items()
    }
    encoding = told or _encoding_of([*fields.values(), *(text for _, text in comments)])
    if not told and encoding == "cp950":
        game.doubts.append((0, "the text is taken to be Big5; if it is not, use --encoding"))

    def decoded(text: bytes, place: int, what: str) -> str:
        try:
            return text.decode(encoding)
        except UnicodeError:
            doubt = f"part of {what} is not {encoding}, and is replaced; --encoding may help"
            game.doubts.append((place, doubt))
            return text.decode(encoding, "replace")

    for name, text in fields.items():
        game.tags[name] = decoded(text, _FIELDS[name][0], f"the {name} field")
    game.tags["Type"] = _TYPES.get(header[_TYPE], str(header[_TYPE]))
    for step, text in comments:
        step.comment = decoded(text, step.place, "a comment")


def _encoding_of(texts: list[bytes]) -> str:
    with suppress(UnicodeError):
        # A word in GBK can pass for UTF-8, but hardly for Chinese in it.
        if re.search("[一-鿿]{2}|^[\0-\x7f]*\\Z", b"\n".join(texts).decode()):
            return "utf-8"
    # A field may have been cut in the middle of a character to fit its room.
    whole = (match[0] for text in texts if (match := _WHOLE_CHARACTERS.match(text)))
    return detect_encoding(b"\n".join(whole), ("gb18030", "big5")) or "gb18030"
