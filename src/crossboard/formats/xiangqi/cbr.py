"""CCBridge's record of one game, alone in a CBR file or within a library."""

from collections.abc import Iterator

from crossboard.errors import RecordError, SetupError
from crossboard.formats.xiangqi.parsed import (
    WINNERS,
    Cursor,
    ParsedGame,
    Step,
    at_byte,
    grow_tree,
    point,
)
from crossboard.formats.xiangqi.signs import RECORD
from crossboard.notation import Side

# By offset and size, in version 2. A text ends at a zero, and stray memory fills its room.
_FIELDS = {
    "Script": (52, 128),
    "Title": (180, 128),
    "Category": (308, 256),
    "Source": (564, 64),
    "EventType": (628, 64),
    "Event": (692, 64),
    "Round": (756, 64),
    "Section": (820, 32),
    "Board": (852, 32),
    "Date": (884, 64),
    "Site": (948, 64),
    "TimeRule": (1012, 64),
    "Red": (1076, 64),
    "RedTeam": (1140, 64),
    "RedTime": (1204, 64),
    "RedElo": (1268, 32),
    "Black": (1300, 64),
    "BlackTeam": (1364, 64),
    "BlackTime": (1428, 64),
    "BlackElo": (1492, 32),
    "Arbiter": (1524, 64),
    "Recorder": (1588, 64),
    "Annotator": (1652, 64),
    "AnnotatorEmail": (1716, 64),
    "Author": (1780, 64),
    "AuthorEmail": (1844, 64),
    "Created": (1908, 64),
    "Modified": (1972, 64),
    "GameType": (2044, 32),
    "Termination": (2080, 32),
}
_VERSION, _ECCO, _TYPE, _RESULT = 19, 2036, 2040, 2076
_TURN, _MOVE_NUMBER, _BOARD, _MOVES = 2112, 2116, 2120, 2214
_TYPES = {1: "实战全局", 2: "摆谱全局", 3: "实战残局", 4: "摆谱残局"}
_TURNS: dict[int, Side] = {1: "first", 2: "second"}
_PIECES = dict(enumerate("RNBAKCP", 0x11)) | dict(enumerate("rnbakcp", 0x21))
_SEVERAL_RESULTS = 4
_IS_LAST, _HAS_ALTERNATIVE, _HAS_COMMENT = 1, 2, 4


def parse(data: bytes, offset: int) -> ParsedGame:
    """`offset` is where the record is in its file."""
    cursor, game = Cursor(data, offset), ParsedGame(offset, True)
    if not data.startswith(RECORD):
        raise at_byte(RecordError("this is neither a record nor a library of CCBridge 3"), offset)
    is_old = data[_VERSION : _VERSION + 1] == b"\1"
    header = cursor.take(_MOVES - 256 * is_old, "the header")
    if is_old:  # An old header lacks the first field, and two more after the players.
        header = header[:52] + bytes(128) + header[52:1396] + bytes(512) + header[1780:]
        doubt = "in version 1 of CBR, the fields for arbiter, annotator and author are not read"
        game.doubts.append((offset, doubt))
    elif header[_VERSION] != 2:
        doubt = f"version {header[_VERSION]} of CBR is not known, and is read as 2"
        game.doubts.append((offset + _VERSION, doubt))
    _read_header(game, header)
    grow_tree(game, _nodes(cursor, game, is_old))
    if not game.fault and cursor.rest().startswith(RECORD):
        game.doubts.append((cursor.offset, "another record is joined on here, and is not read"))
    return game


def text_of(data: bytes) -> str:
    return data.decode("utf-16-le", "replace").partition("\0")[0]


def _text(game: ParsedGame, data: bytes, place: int) -> str:
    text = text_of(data)
    if not data.startswith(text.encode("utf-16-le")):
        game.doubts.append((place, "part of a text is not UTF-16, and is replaced"))
    return text


def _read_header(game: ParsedGame, header: bytes) -> None:
    for name, (at, size) in _FIELDS.items():
        game.tags[name] = _text(game, header[at : at + size], game.place + at)
    game.tags["ECCO"] = header[_ECCO:_TYPE].partition(b"\0")[0].decode("latin-1")
    game.tags["Type"] = _TYPES.get(header[_TYPE], "")
    game.winner = WINNERS.get(result := header[_RESULT])
    if result == _SEVERAL_RESULTS:
        game.tags["ResultText"] = "多种结果"
    elif result and not game.winner:
        game.doubts.append((game.place + _RESULT, f"the result {result} is not known"))
    game.turn = _TURNS.get(header[_TURN])
    game.move_number = int.from_bytes(header[_MOVE_NUMBER : _MOVE_NUMBER + 2], "little")
    for index, code in enumerate(header[_BOARD : _BOARD + 90]):
        if code in _PIECES:
            game.pieces[_point(index)] = _PIECES[code]
        elif code:
            raise SetupError(f"the position has {code:#x}, no piece, on {_point(index)}", ply=0)


def _point(index: int) -> str:
    return point(index % 9, 9 - index // 9)


def _old_point(value: int) -> str:
    return point(value // 16, 9 - value % 16)


def _nodes(cursor: Cursor, game: ParsedGame, is_old: bool) -> Iterator[tuple[Step, bool, bool]]:
    point_of = _old_point if is_old else _point
    while True:
        place = cursor.offset
        flags, _, origin, target = cursor.take(4, "the next move")
        step = Step(point_of(origin) + point_of(target), place)
        if flags & _HAS_COMMENT:
            text = cursor.take(cursor.number("a comment's size"), "a comment")
            step.comment = _text(game, text, place)
        yield step, not flags & _IS_LAST, bool(flags & _HAS_ALTERNATIVE)
