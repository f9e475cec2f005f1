"""The form for a new game: what it may ask for, and what it shows meanwhile."""

import secrets
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.api.match import Match
from crossboard.errors import CrossboardError, SetupError, StyleError
from crossboard.live.first_position import require_playable
from crossboard.live.game import new_game
from crossboard.movetext.fen import is_feen
from crossboard.notation import SIDES, Side
from crossboard.present.web import frame_json, stage_json
from crossboard.server.messages import Message, RequestError
from crossboard.server.play.seating import Level, Name, Opponent, Seating
from crossboard.server.searches import Searches
from crossboard.server.visitors import Visitor
from crossboard.styles import named_starts, registry, shuffling
from crossboard.styles.schema import Style
from crossboard.view.words import FAMILIES

Control = Annotated[str, Meta(max_length=60)]


class Start(Message, frozen=True, kw_only=True):
    first: str = "chess"
    second: str = "chess"
    fair: bool = False
    named: Annotated[str, Meta(max_length=100)] | None = None
    position: Annotated[str, Meta(max_length=2000)] | None = None

    def board(self) -> Board:
        styles = registry.get_style(self.first), registry.get_style(self.second)
        if sum((self.fair, self.named is not None, self.position is not None)) > 1:
            raise SetupError("ask for a position or a named start, not both")
        if self.position is None:
            return Board.start(*styles, fair=self.fair, named=self.named)
        return require_playable(Board(self.position.strip(), *styles), self.position)


class Preview(Start, frozen=True, kw_only=True):
    follows: bool = False
    """Whether the styles give way to the position."""


class Settings(Start, frozen=True, kw_only=True):
    times: tuple[Control, Control] = ("", "")
    opponent: Opponent = "computer"
    level: Level = 4
    side: Literal["first", "second", "random"] = "first"
    name: Name = ""


def game_on(settings: Settings, visitor: Visitor, searches: Searches) -> tuple[Game, Seating]:
    """It may start an engine, so it is work for `searches`."""
    board, opponent_name = settings.board(), ""
    first_time, second_time = (each.strip() for each in settings.times)
    game = new_game(Match.start(position=board, time=(first_time, second_time)))
    level = settings.level if settings.opponent == "computer" else None
    if settings.opponent == "engine":
        visitor.require_owner()
        if not searches.engine_name:
            raise RequestError("the server has no engine of yours; start it with --engine")
    if settings.opponent in ("computer", "engine"):
        with searches.engine(visitor, level) as engine:
            engine.new_game(board)  # This raises if the engine does not play this game.
            opponent_name = "".join(filter(str.isprintable, engine.name))[:40]
    side: Side = secrets.choice(SIDES) if settings.side == "random" else settings.side
    return game, Seating(
        opponent=settings.opponent,
        host=visitor.require_id(),
        host_side=side,
        is_owners=visitor.is_owner,
        level=level,
        host_name=settings.name.strip() * (settings.opponent != "two-friends"),
        opponent_name=opponent_name,
    )


def styles_json() -> list[dict[str, object]]:
    """`game` is the pair that a style is usually played in, unless it has fair starts against
    others. One that `isAlone` is not meant to meet any other. One with no `group` is only some
    game's other army, which is not offered by itself."""
    mixers = {name for pair in named_starts.shipped() for name in pair.split("/")}
    listed = registry.style_names()

    def group_of(style: Style) -> str | None:
        if style.name in mixers or style.name not in listed:
            return "" if style.name in mixers else None
        if registry.is_users(style):
            return "Your own"
        return "Two armies" if style.pair else f"Like {FAMILIES[style.art]}"

    return [
        {
            "name": style.name,
            "title": style.title,
            "about": style.about,
            "group": group_of(style),
            "sides": style.sides,
            "game": None if style.name in mixers else style.pair or (style.name, style.name),
            "isAlone": bool(style.pair or not style.army),
            "setUps": list(style.set_ups),
            "shuffles": shuffling.count_of(style) if style.shuffled else 0,
        }
        for style in registry.all_styles()
    ]


def preview_json(asked: Preview) -> dict[str, object]:
    """A pair that has no fair start is shown at its usual one."""
    starts = []
    with suppress(StyleError):
        starts = named_starts.named_starts(asked.first, asked.second)
    if asked.fair and all(each.name != named_starts.FAIR for each in starts):
        asked = replace(asked, fair=False)
    board = _following(asked, asked.position) if asked.follows and asked.position else asked.board()
    return {
        "stage": stage_json(*board.styles, board.width, board.height),
        "frame": frame_json(board._base),
        "styles": [style.name for style in board.styles],
        "starts": [each for each in starts[1:] if "/" not in each.name],
    }


def _following(asked: Start, text: str) -> Board:
    """With the chosen styles if they fit the position, and else with those that it shows. Of the
    reasons why none fits, one about the board says more than one about the text."""
    chosen = registry.styles_named(asked.first, asked.second)
    tries: list[tuple[Style, Style] | tuple[None, None]] = [(None, None)]
    if is_feen(text):
        letters = sorted(text.split()[-1].split("/"))
        tries[:0] = [chosen] * (letters == [chosen[0].letter, chosen[1].letter.lower()])
    elif registry.game_of(*chosen):
        tries.insert(0, chosen)
    else:
        tries += (registry.game_named(style) for style in chosen if style.fen)
    errors: list[CrossboardError] = []
    for styles in tries:
        try:
            board = Board(text.strip(), *styles)
        except CrossboardError as error:
            errors.append(error)
            continue
        try:
            return require_playable(board, text)
        except SetupError as error:
            errors.insert(
                sum(type(each) is SetupError and each.ply is None for each in errors), error
            )
    raise errors[0]
