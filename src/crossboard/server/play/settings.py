"""The form for a new game: what it may ask for, and what it shows meanwhile."""

import secrets
from collections import Counter
from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.api.match import Match
from crossboard.errors import SetupError, StyleError
from crossboard.live.game import new_game
from crossboard.notation import SIDES, Side
from crossboard.present.web import frame_json, stage_json
from crossboard.rules.words import either, indefinite
from crossboard.server.messages import Message, RequestError
from crossboard.server.play.seating import Level, Name, Opponent, Seating
from crossboard.server.searches import Searches
from crossboard.server.visitors import Visitor
from crossboard.styles import registry

Control = Annotated[str, Meta(max_length=60)]


class Start(Message, frozen=True, kw_only=True):
    first: str = "chess"
    second: str = "chess"
    fair: bool = False
    position: Annotated[str, Meta(max_length=2000)] | None = None

    def board(self) -> Board:
        styles = registry.get_style(self.first), registry.get_style(self.second)
        if self.position is None:
            return Board.start(*styles, fair=self.fair)
        if self.fair:
            raise SetupError("ask for a position or the fair start, not both")
        board = Board(self.position.strip(), *styles)
        if outcome := board.outcome():
            raise SetupError(f"no game can start there: {outcome.reason}")
        return board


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
        host_name=settings.name.strip(),
        opponent_name=opponent_name,
    )


def styles_json() -> list[dict[str, object]]:
    """`game` is the pair to choose for a style that is not meant to meet any other."""
    return [
        {
            "name": style.name,
            "about": style.about,
            "sides": style.sides,
            "game": style.pair or (None if style.army else (style.name, style.name)),
        }
        for style in map(registry.get_style, registry.style_names())
    ]


def preview_json(start: Start) -> dict[str, object]:
    """A pair that has no fair start is shown at its usual one."""
    usual = fair = None
    with suppress(StyleError):
        usual = Board.start(start.first, start.second)
        fair = Board.start(start.first, start.second, fair=True)
    board = usual if usual and not fair and start.position is None else start.board()
    return {
        "stage": stage_json(*board.styles, board.width, board.height),
        "frame": frame_json(board._base),
        "fairness": _fairness(usual, fair) if usual and fair and fair != usual else None,
    }


def _fairness(usual: Board, fair: Board) -> str:
    """How the fair start differs from the usual one."""
    before, after = (
        Counter((piece.side, board.rule_of(piece).name) for piece in board.pieces().values())
        for board in (usual, fair)
    )
    changes = []
    for side, style in zip(SIDES, usual.styles, strict=True):
        lacking = [
            f"{count} {name}s" if count > 1 else indefinite(name)
            for (owner, name), count in (before - after).items()
            if owner == side
        ]
        if lacking:
            changes.append(f"{style.name} plays without {either(lacking, 'and')}")
        moved = (at for at, piece in fair.pieces().items() if usual.pieces().get(at) != piece)
        if any(fair.pieces()[at].side == side for at in moved):
            changes.append(f"{style.name} is set up a little differently")
    return "; ".join(changes) or "a side starts with a piece in hand"
