"""A line for each game found. Workers make all of it but the place, which they do not know."""

import json

from crossboard.archive.find.choosing import place_of
from crossboard.archive.find.worker import Candidate, Hit
from crossboard.formats.pgn.tags import RESULTS


def in_words(game: Candidate) -> str:
    said = game.summary()
    players = _player(said.first, said.first_rating), _player(said.second, said.second_rating)
    ply = f"ply {game.match.ply}" + (" of a variation" if game.match.in_variation else "")
    parts = " v ".join(players), RESULTS[said.winner], said.date, said.event
    return "  ".join(filter(None, (*parts, ply * (game.match.ply is not None))))


def line(hit: Hit[str]) -> str:
    return f"{place_of(hit.source, hit.index)}: {hit.value}"


def _player(name: str | None, rating: int | None) -> str:
    return (name or "?") + (f" ({rating})" if rating else "")


def as_json(game: Candidate) -> str:
    """The keys are named as Parquet's columns are."""
    said = game.summary()
    first_style, second_style = said.styles or (None, None)
    return json.dumps(
        {
            "line": game.record.line or None,
            "ply": game.match.ply,
            "in_variation": game.match.in_variation,
            "first_style": first_style,
            "first_name": said.first,
            "first_elo": said.first_rating,
            "second_style": second_style,
            "second_name": said.second,
            "second_elo": said.second_rating,
            "winner": said.winner,
            "date": said.date,
            "event": said.event,
        }
    )


def json_line(hit: Hit[str]) -> str:
    return f'{{"source": {json.dumps(hit.source)}, "index": {hit.index}, {hit.value[1:]}'
