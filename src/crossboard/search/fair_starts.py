"""The fair starts that `crossboard balance` found for pairs of built-in styles."""

import tomllib
from functools import cache
from pathlib import Path

from crossboard.errors import StyleError
from crossboard.styles import registry
from crossboard.styles.schema import Style
from crossboard.styles.starts import start_feen


def fair_feen(first: Style, second: Style) -> str:
    """A game with a name of its own is taken to be fair as it is."""
    usual = start_feen(first, second)  # This raises for two styles that cannot play.
    if first is second or registry.game_of(first, second):
        return usual
    if feen := shipped().get(f"{first.name}/{second.name}"):
        return feen
    raise StyleError(
        f"no fair start is known for {first.name} against {second.name}; "
        f"`crossboard balance {first.name} {second.name}` finds one",
        "bad-style",
    )


@cache
def shipped() -> dict[str, str]:
    """FEENs, by pairs such as chess/shogi."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
