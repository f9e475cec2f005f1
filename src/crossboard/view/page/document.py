"""Games as one HTML page that replays them and needs no network."""

import json
from base64 import b64encode
from collections.abc import Hashable, Iterable
from hashlib import sha256
from pathlib import Path
from string import Template

import msgspec

from crossboard.errors import ConversionError
from crossboard.view.page import inline
from crossboard.view.page.data import Json, frame_data, heading_data
from crossboard.view.page.stage import stage_data
from crossboard.view.scene import Replay
from crossboard.view.svg.markup import Symbols, element, escape

_FOLDER = Path(__file__).parent


def page(
    replays: Iterable[Replay],
    *,
    flipped: bool = False,
    letters: bool = False,
    ply: int | None = None,
) -> str:
    """The page. Unless its address says otherwise, it opens at `ply` of the first game."""
    return page_bytes(replays, flipped=flipped, letters=letters, ply=ply).decode()


def page_bytes(
    replays: Iterable[Replay], *, flipped: bool, letters: bool, ply: int | None
) -> bytes:
    """The page in UTF-8. Each replay is let go as soon as it is JSON."""
    games = _Games()
    for replay in replays:
        games.add(replay)
    if not (count := len(games.headings)):
        raise ConversionError("a page needs at least one game")
    data = {"games": games.headings, "stages": games.stages}
    script = inline.script(_FOLDER / "page.js")
    fields = {
        "title": escape(str(games.headings[0]["title"]) if count == 1 else f"{count} games"),
        "style": inline.stylesheet(_FOLDER / "page.css"),
        "symbols": games.symbols.definitions(),
        "data": _script_json(
            data | {"flipped": flipped, "letters": letters, "ply": ply or 0}
        ).decode(),
        "script": script,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
    before, after = (_FOLDER / "page.html").read_text(encoding="utf-8").split("$frames")
    head, tail = (Template(part).substitute(fields).encode() for part in (before, after))
    return b"".join([head, *games.frames, tail])


def notebook(replay: Replay) -> str:
    """The page in a frame of its own, so that its styles and keys stay out of the notebook."""
    return element(
        "iframe",
        escape(replay.title) or "A game",
        title=replay.title or "A game",
        srcdoc=page([replay]),
        sandbox="allow-scripts",
        style="width: 100%; max-width: 980px; height: 620px; border: 0",
    )


class _Games:
    """Games share their stages. Each has its frames apart, to be parsed when it is opened."""

    def __init__(self) -> None:
        self.symbols = Symbols()
        self.headings: list[Json] = []
        self.stages: list[Json] = []
        self.frames: list[bytes] = []
        self._stage_numbers: dict[Hashable, int] = {}

    def add(self, replay: Replay) -> None:
        frames = _script_json([frame_data(frame) for frame in replay.frames])
        opening = b'<script id="frames-%d" type="application/json">' % len(self.headings)
        self.frames.append(opening + frames + b"</script>\n")
        self.headings.append(heading_data(replay) | {"stage": self._stage_of(replay)})

    def _stage_of(self, replay: Replay) -> int | None:
        if not replay.frames:
            return None
        scene = replay.frames[0].scene
        key = scene.width, scene.height, scene.armies, *replay.figures.items()
        if key not in self._stage_numbers:
            self._stage_numbers[key] = len(self.stages)
            self.stages.append(stage_data(self.symbols, scene, replay.figures))
        return self._stage_numbers[key]


def _script_json(data: object) -> bytes:
    try:
        text = msgspec.json.encode(data)
    except UnicodeEncodeError:  # Only an escape can hold a lone surrogate.
        text = json.dumps(data, separators=(",", ":")).encode()
    return text.replace(b"<", rb"\u003c")  # A < could end the script element.
