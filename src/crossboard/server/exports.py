"""A game as a file of each format, with what that would lose, or why it cannot hold the game."""

import re

from msgspec import Struct
from starlette.responses import Response

from crossboard.api.files import written_game
from crossboard.api.game import Game
from crossboard.archive.convert.job import encoding_by_suffix
from crossboard.archive.convert.worker import SHIFT_JIS, for_shift_jis
from crossboard.errors import ConversionError, CrossboardError, quote
from crossboard.notation import SIDES
from crossboard.server.messages import in_players_words

_LONGEST_NAME = 60


class Target(Struct, frozen=True):
    title: str
    format: str
    suffix: str


TARGETS = {
    "pgn": Target("PGN", "pgn", ".pgn"),
    "kifu": Target("KIF", "kif", ".kifu"),
    "kif": Target("KIF in Shift_JIS", "kif", ".kif"),
    "ki2u": Target("KI2", "ki2", ".ki2u"),
    "ki2": Target("KI2 in Shift_JIS", "ki2", ".ki2"),
    "csa": Target("CSA", "csa", ".csa"),
    "usi": Target("USI", "usi", ".usi"),
    "dhtmlxq": Target("DhtmlXQ", "dhtmlxq", ".dhtmlxq"),
    "pcn": Target("PCN", "pcn", ".pcn"),
    "jsonl": Target("PCN on one line", "jsonl", ".jsonl"),
    "pcn-plies": Target("PCN, later edition", "pcn-plies", ".json"),
    "fen": Target("FEN or SFEN of the last position", "fen", ".fen"),
}


class Offer(Struct, frozen=True):
    """Either the format holds the game, but for what it `loses`, or there is a `refusal`."""

    key: str
    title: str
    name: str
    loses: list[str] = []
    refusal: str | None = None
    needs_utf_8: str | None = None
    """Why the file that it would be written back to must change its encoding."""


class Export(Struct, frozen=True):
    text: str
    encoding: str
    loses: list[str]


def export(game: Game, key: str) -> Export:
    if key not in TARGETS:
        raise ConversionError(f"there is no format {quote(key)}; use one of {', '.join(TARGETS)}")
    target = TARGETS[key]
    written = written_game(game, target.format)
    encoding = encoding_by_suffix(target.format, target.suffix)
    text = for_shift_jis(written.text) if encoding == SHIFT_JIS else written.text
    return Export(text, encoding, written.left_out)


def download(game: Game, key: str) -> Response:
    exported = export(game, key)
    return Response(exported.text.encode(exported.encoding), media_type="application/octet-stream")


def offers(game: Game) -> list[Offer]:
    """Those that lose least come first."""
    found = []
    for key, target in TARGETS.items():
        name = file_stem(game) + target.suffix
        try:
            found.append(Offer(key, target.title, name, export(game, key).loses))
        except CrossboardError as error:
            found.append(Offer(key, target.title, name, refusal=in_players_words(str(error))))
    return sorted(found, key=lambda offer: (offer.refusal is not None, bool(offer.loses)))


def file_stem(game: Game) -> str:
    names = [str(game.player(side).get("name") or "") for side in SIDES]
    words = re.findall(r"\w+", " ".join(names).strip() or str(game.meta.get("name") or ""))
    return "-".join(words)[:_LONGEST_NAME] or "game"
