"""Holding the fast paths to the careful ones. The tests use this too."""

from io import BytesIO

from msgspec.structs import replace

import crossboard as cb
from crossboard.formats.registry import checked_options
from crossboard.formats.stream.reading import read_stream
from crossboard.record.model import Record


def assert_paths_agree(data: bytes, format: str | None = None, allow_pass: bool = False) -> None:
    """The same games are read either way, and the same verdicts are given."""
    options = checked_options(format, None, None)
    fast = [
        (cb.check(game, allow_pass=allow_pass), game.line, game.to_dict())
        for game in read_stream(BytesIO(data), "", options)
    ]
    careful = [
        (_refereed_afresh(game, allow_pass), game.line, game.to_dict())
        for game in read_stream(BytesIO(data), "", replace(options, careful=True))
    ]
    assert fast == careful, "the fast path and the careful one disagree"


def _refereed_afresh(game: Record, allow_pass: bool) -> cb.Report:
    """The referee takes the reader's word neither for the headers nor for the moves."""
    game._read_headers()
    game.game_tree.verdict = None
    return cb.check(game, allow_pass=allow_pass)
