"""The starts that have names: fair ones, odds, a choice of set-up, and shuffled ones."""

import re
import tomllib
from functools import cache
from itertools import product
from pathlib import Path
from random import randrange
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crossboard.errors import SetupError, StyleError, quote, suggest
from crossboard.notation import SIDES, Position, Square
from crossboard.styles import registry, shuffling
from crossboard.styles.reinforcing import Gain, Gains, in_words, reinforced, whole_start
from crossboard.styles.schema import Odds, Style
from crossboard.styles.starts import read_hand, read_rank, start_feen
from crossboard.styles.words import counted, either

USUAL, FAIR, SHUFFLED = "usual", "fair", "shuffled"


class NamedStart(Struct, frozen=True):
    """A start that `Board.start` takes by its name."""

    name: str
    about: str
    feen: str
    score: float | None = None
    """What the first style scored with these armies in self-play, from 0 to 1, if measured."""


def named_starts(
    first: str | Style = "chess", second: str | Style | None = None
) -> list[NamedStart]:
    """Those of a game, with the usual one first. A shuffled game has numbered ones besides."""
    return list(_by_name(*registry.styles_named(first, second)).values())


def feen_named(first: Style, second: Style, name: str | int) -> str:
    """A game with a name of its own is taken to be fair as it is."""
    known, wanted = _by_name(first, second), re.sub(r"[\s_]+", "-", str(name).strip().lower())
    shuffled = next((style for style in (first, second) if style.shuffled), None)
    if wanted in known:
        return known[wanted].feen
    if wanted == FAIR:
        if first is second or registry.game_of(first, second):
            return known[USUAL].feen
        reason = f"no fair start is known for {first.name} against {second.name}"
        raise StyleError(
            f"{reason}; `crossboard balance {first.name} {second.name}` finds one", "bad-style"
        )
    if shuffled and re.fullmatch(rf"{SHUFFLED}|-?[0-9]{{1,20}}", wanted):
        count = shuffling.count_of(shuffled)
        number = randrange(count) if wanted == SHUFFLED else int(wanted)
        if not 0 <= number < count:
            raise SetupError(
                f"{shuffled.title}'s starts are numbered 0 to {count - 1}, not {number}"
            )
        ranks = [
            shuffling.shuffled_rank(s, number) if s.shuffled else None for s in (first, second)
        ]
        return _with_first_ranks(first, second, ranks)
    names = [*known, *([SHUFFLED, "a number"] if shuffled else [])]
    hint = suggest(wanted, known) or f"; use {either(names)}"
    raise SetupError(f"this game has no start named {quote(str(name))}{hint}")


@registry.cached
def _by_name(first: Style, second: Style) -> dict[str, NamedStart]:
    found = [NamedStart(USUAL, "each army as in its own game", start_feen(first, second))]
    found += _ladder(first, second)
    if first is second:
        found += (_with_odds(first, name, odds) for name, odds in first.odds.items())
    found += _set_ups(first, second)
    return {start.name: start for start in found}


def _ladder(first: Style, second: Style) -> list[NamedStart]:
    """From the start that is best for the first side to the one that is worst."""
    styles, found = (first, second), []
    for name, rung in shipped().get("/".join(sorted(s.name for s in styles)), {}).items():
        gains: Gains = tuple(
            Gain(side, str(piece), number)
            for side, style in enumerate(styles)
            for text in rung.get(style.name, "").split()
            for piece, number in read_hand(text).items()
        )
        position = reinforced(whole_start(*styles), styles, gains)
        about = in_words(styles, gains)
        score = round(1 - rung["score"], 2) if first.name > second.name else rung["score"]
        found.append(NamedStart(name, about, str(position), score))
    return found[:: -1 if first.name > second.name else 1]


@cache
def shipped() -> dict[str, dict[str, dict[str, Any]]]:
    return tomllib.loads(Path(__file__).with_name("fair_starts.toml").read_text(encoding="utf-8"))


def _with_odds(style: Style, name: str, odds: Odds) -> NamedStart:
    position = Position.parse(start_feen(style, style))
    ranks, missing = [list(rank) for rank in position.layers[0]], []
    for at in map(Square.parse, odds.without):
        if (piece := ranks[at.rank][at.file]) and (rule := style.rule_of(piece)):
            missing.append((piece.side, rule.name))
        ranks[at.rank][at.file] = None
    names = [name for _, name in missing]
    words = [counted(names.count(each), each) for each in dict.fromkeys(names)]
    about = f"{style.side_name(missing[0][0])} plays without {either(words, 'and')}"
    about += ", and moves first" * (odds.turn == missing[0][0] == "second")
    return NamedStart(name, about, str(replace(position, layers=[ranks], turn=odds.turn)))


def _set_ups(first: Style, second: Style) -> list[NamedStart]:
    """Each is named for the choice of each side that has one, as in left/inner."""
    styles, found = (first, second), []
    for names in product(*(style.set_ups or [""] for style in styles)):
        chosen = [(side, name) for side, name in enumerate(names) if name]
        if chosen:
            ranks: list[shuffling.Rank | None] = [None, None]
            for side, name in chosen:
                ranks[side] = list(read_rank(styles[side].set_ups[name]))[:: -1 if side else 1]
            about = ", ".join(f"{styles[side].sides[side]} sets up {name}" for side, name in chosen)
            name = "/".join(filter(None, names))
            found.append(NamedStart(name, about, _with_first_ranks(first, second, ranks)))
    return found


def _with_first_ranks(first: Style, second: Style, own: list[shuffling.Rank | None]) -> str:
    """Each takes the place of its army's first rank, wherever on the board that stands."""
    position = Position.parse(start_feen(first, second))
    ranks = [list(rank) for rank in position.layers[0]]
    for side, pieces in enumerate(own):
        rank = ranks[-side]
        if pieces:
            files = [file for file, piece in enumerate(rank) if piece]
            for file, piece in zip(files, filter(None, pieces), strict=True):
                rank[file] = piece.for_side(SIDES[side])
    return str(replace(position, layers=[ranks]))
