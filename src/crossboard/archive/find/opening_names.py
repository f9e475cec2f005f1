"""The names of openings, by position: those that come with crossboard, or a user's list."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from crossboard import movetext
from crossboard.archive.find import lines
from crossboard.archive.find.targets import game_of, words_of
from crossboard.errors import CrossboardError, NotationError
from crossboard.formats.base import ReadOptions
from crossboard.formats.pgn.tags import tags_of
from crossboard.formats.stream.reading import read_stream
from crossboard.limits import MAX_PLIES
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard
from crossboard.rules.position_matcher import Keys
from crossboard.rules.setup import prepare, start_feen
from crossboard.styles import registry
from crossboard.styles.schema import Style

_FOLDER = Path(__file__).with_name("opening_lists")
_DEEPEST = 40  # plies

Lists = tuple[bytes, ...]
"""The contents of the user's files. For a game that they cover, they replace our own list."""
_Named = tuple[str, BaseBoard]


def opening_of(record: Record, lists: Lists = ()) -> str | None:
    """The name of the main line's last position that has one."""
    if (board := lines.board_at_start(record)) is None:
        return None
    names, visited = names_in(board.styles, lists), Keys(_DEEPEST + 1)
    if names:
        lines.follow(record, board, visited)
    return next(filter(None, map(names.get, reversed(visited.keys))), None)


def family_of(name: str) -> str:
    """What comes before a colon, less any ECO code."""
    return re.sub(r"^[A-E]\d\d\w? ", "", name).partition(":")[0]


@registry.cached
def names_in(styles: tuple[Style, Style], lists: Lists = ()) -> dict[int, str]:
    """By each position's key."""
    game = game_of(styles)
    if given := read_lists(lists).get(game):
        return given
    own = _FOLDER / f"{game[0]}.tsv"
    if game[0] != game[1] or not own.is_file():
        return {}
    return {board.key(): name for name, board in _in_table(own.read_text("utf-8"), game[0])}


@registry.cached
def read_lists(lists: Lists) -> dict[tuple[str, ...], dict[int, str]]:
    """A table is of chess. Games may be of any style, and have their name in their tags."""
    found: dict[tuple[str, ...], dict[int, str]] = {}
    for data in lists:
        is_table = b"\t" in data.partition(b"\n")[0]
        named = _in_table(data.decode("utf-8-sig", "replace")) if is_table else _in_games(data)
        if not (entries := list(named)):
            raise NotationError("it has no opening; give a TSV with name and pgn, or an eco.pgn")
        for name, board in entries:
            found.setdefault(game_of(board.styles), {}).setdefault(board.key(), name)
    return found


def _in_table(text: str, style: str = "chess") -> Iterator[_Named]:
    styles, (heading, *rows) = registry.game_named(style), text.splitlines()
    setup, columns = prepare(start_feen(*styles), *styles), heading.lower().split()
    for number, row in enumerate(rows, 2):
        cells = dict(zip(columns, map(str.strip, row.split("\t")), strict=False))
        board, moves = BaseBoard(setup), cells.get("pgn") or cells.get("moves")
        try:
            if row.strip() and not (moves and cells.get("name")):
                raise NotationError("give its name and its pgn, with a tab between")
            for word in words_of(moves or ""):
                board.push(movetext.read_move(board, word))
        except CrossboardError as error:
            raise NotationError(f"line {number}: {error}") from None
        if moves:
            yield f"{cells.get('eco', '')} {cells['name']}".strip(), board


def _in_games(data: bytes) -> Iterator[_Named]:
    for record in read_stream(BytesIO(data), "", ReadOptions()):
        tags = tags_of(record, "White")[0] if record.setup else {}
        if "Opening" in tags and (board := lines.board_at_start(record)):
            lines.follow(record, board, Keys(MAX_PLIES))
            name = ": ".join(filter(None, (tags["Opening"], tags.get("Variation"))))
            yield f"{tags.get('ECO', '')} {name}".strip(), board
