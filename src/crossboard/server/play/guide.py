"""What somebody who knows only one of two games needs to know of the other."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crossboard.notation import SIDES, Piece
from crossboard.styles import betza, describe
from crossboard.styles.describe_moves import move_notes
from crossboard.styles.describe_pair import pair_notes
from crossboard.styles.pairing import Pairing, changed_to, pair
from crossboard.styles.schema import PieceRule, Style, Zone

_RADIUS = 3
_PLACE = re.compile(r"(?:(?<=in)|(?<=ing)|(?<=from)) ([\w-]+)")


def guide_json(first: Style, second: Style, tokens: Iterable[str]) -> dict[str, object]:
    """`tokens` are the pieces to explain, as a FEEN writes them."""
    pairing = pair(first, second)
    return {
        "rules": _rules(first, second),
        "armies": [
            {"style": style.title, "pieces": [_token(key, side) for key in style.pieces]}
            for side, style in enumerate((first, second))
        ],
        "pieces": {token: _piece(pairing, Piece.parse(token)) for token in tokens},
    }


def _token(key: str, side: int) -> str:
    return str(Piece(key[-1], SIDES[side], key[:-1]))


def _rules(first: Style, second: Style) -> list[tuple[str, list[str]]]:
    if first is second:
        return [(f"The rules of {first.title}", _plainly(first, describe.style_notes(first)))]
    return [("How the two meet", list(pair_notes(first, second)))] + [
        (f"{style.title}’s side", _plainly(style, describe.own_notes(style)))
        for style in (first, second)
    ]


def _plainly(style: Style, notes: Iterable[str]) -> list[str]:
    """A style's notes name its zones by their keys, such as enemy-camp."""

    def zone_words(found: re.Match[str]) -> str:
        zone = style.zones.get(found[1])
        if zone is None:
            return found[0]
        words, (near, _) = f" the {found[1].replace('-', ' ')}", zone.ranks
        if isinstance(near, int) and near < -1 and zone == Zone((near, -1)):
            return f"{words} (the last {-near} ranks)"
        return words

    return [_PLACE.sub(zone_words, note) for note in notes]


def _piece(pairing: Pairing, piece: Piece) -> dict[str, object]:
    style, rule = pairing.style_of(piece), pairing.rule_of(piece)
    held, captor = pairing.as_held(piece), pairing.styles[piece.side == "first"]
    return {
        "style": style.title,
        "squares": _squares(rule),
        "notes": _plainly(style, _notes(style, rule)),
        "promotesTo": [str(changed_to(piece, key)) for key in rule.promotes_to],
        "promotion": _plainly(style, [describe.promotion_note(style)])[0],
        "isRoyal": rule.royal,
        "heldAs": str(held) if held.side != piece.side and captor.drops else None,
    }


def _squares(rule: PieceRule) -> list[dict[str, object]]:
    """On an empty board, seen from the piece's own side. Where two ways of moving reach a square,
    the first is shown, and at the diagram's edge the last."""
    marks: dict[tuple[int, int], dict[str, object]] = {}
    for pattern, zone in rule.patterns():
        kind = "both" if pattern.moves == pattern.captures else "move" if pattern.moves else "take"
        for distance in range(1 + pattern.hops, pattern.reach + 1):
            x, y = (each * distance for each in pattern.step)
            goes_on = distance < pattern.reach and _RADIUS in (abs(x), abs(y))
            if max(abs(x), abs(y)) <= _RADIUS and (goes_on or (x, y) not in marks):
                marks[x, y] = {"kind": kind, "goesOn": goes_on, "inZone": bool(zone)}
    return [mark | {"x": x, "y": y} for (x, y), mark in marks.items()]


def _notes(style: Style, rule: PieceRule) -> Iterator[str]:
    yield from move_notes(betza.parse(rule.moves))
    if not any(rule.patterns()):
        yield "never moves"
    if any(pattern.en_passant for pattern, _ in rule.patterns()):
        yield "may capture en passant"
    for place, moves in (("in", rule.moves_in), ("within", rule.moves_within)):
        for zone, text in moves.items():
            yield from (f"{place} {zone}, also {each}" for each in move_notes(betza.parse(text)))
    for each in move_notes(betza.parse(rule.captures_in_place)):
        yield f"without leaving its square, takes a piece as if it {each}"
    # Without what is told above, or shown as pieces.
    rest = replace(
        rule,
        moves="",
        moves_in={},
        moves_within={},
        captures_in_place="",
        promotes_to=(),
        demotes_to=None,
        royal=False,
    )
    yield from describe.piece_notes(style, rest)
