"""Holding the fast paths to the careful ones. The tests use this too."""

from io import BytesIO

from msgspec.structs import replace

import crossboard as cb
from crossboard.formats.registry import checked_options
from crossboard.formats.stream.reading import read_stream
from crossboard.referee.validator import Validator


def assert_paths_agree(data: bytes, format: str | None = None, allow_pass: bool = False) -> None:
    """The same games are read either way, and the same verdicts are given."""
    options = checked_options(format, None, None)
    fast = [
        (cb.check(game, allow_pass=allow_pass), game.line, game.to_dict())
        for game in read_stream(BytesIO(data), "", options)
    ]
    careful = [
        (Validator(game, "rules", allow_pass).report(False), game.line, game.to_dict())
        for game in read_stream(BytesIO(data), "", replace(options, careful=True))
    ]
    assert fast == careful, "the fast path and the careful one disagree"
