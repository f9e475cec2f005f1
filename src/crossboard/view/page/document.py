"""Games as one HTML page that replays them and needs no network."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template

from crossboard.errors import ConversionError
from crossboard.view.page.data import page_data
from crossboard.view.scene import Replay
from crossboard.view.svg.markup import Symbols, element, escape

# "<" could end the script element, and UTF-8 cannot hold a lone surrogate.
_UNSAFE_IN_SCRIPT = re.compile("[<\u2028\u2029\ud800-\udfff]")


def page(
    replays: Sequence[Replay],
    *,
    flipped: bool = False,
    letters: bool = False,
    ply: int | None = None,
) -> str:
    """The page. Unless its address says otherwise, it opens at `ply` of the first game."""
    if not replays:
        raise ConversionError("a page needs at least one game")
    symbols = Symbols()
    data = page_data(symbols, replays) | {"flipped": flipped, "letters": letters, "ply": ply or 0}
    script = _asset("page.js")
    return Template(_asset("page.html")).substitute(
        title=escape(replays[0].title if len(replays) == 1 else f"{len(replays)} games"),
        style=_asset("page.css"),
        symbols=symbols.definitions(),
        data=_script_json(data),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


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


def _asset(name: str) -> str:
    return files("crossboard.view.page").joinpath(name).read_text(encoding="utf-8")


def _script_json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE_IN_SCRIPT.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
