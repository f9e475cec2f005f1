"""The way in to the PettingZoo environment, which can be imported without PettingZoo."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from crossboard.api.board import Board
from crossboard.errors import import_extra
from crossboard.styles.schema import Style
from crossboard.training.episodes import USUAL_MAX_PLIES, Episodes

if TYPE_CHECKING:
    from crossboard.training.aec import Environment


def environment(
    first: Style | str = "chess",
    second: Style | str | None = None,
    *,
    starts: Board | Iterable[Board] | None = None,
    mover_view: bool = False,
    claim: bool = False,
    max_plies: int = USUAL_MAX_PLIES,
    render_mode: Literal["ansi", "human"] | None = None,
) -> "Environment":
    """A PettingZoo AEC environment for a game between two styles; with one, the game of that
    name. The options are those of `BoardBatch`. Needs the `pettingzoo` extra."""
    import_extra("pettingzoo", "pettingzoo", "An environment")
    from crossboard.training.aec import Environment

    return Environment(Episodes(first, second, starts, mover_view, claim, max_plies), render_mode)
