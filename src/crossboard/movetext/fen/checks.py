"""Three-check's field in a FEN: 1+3 for the checks still needed, or Lichess's +2+0 for those given.

A FEEN has each check as a trophy, the other side's royal piece.
"""

import re
from collections.abc import Iterator

from crossboard.errors import NotationError, quote
from crossboard.notation import SIDES, Piece
from crossboard.styles.schema import Style

_FIELD = re.compile(r"(\+?)([0-9]{1,4})\+([0-9]{1,4})")


def is_field(field: str) -> bool:
    return bool(_FIELD.fullmatch(field))


def trophies(fields: list[str], styles: tuple[Style, Style]) -> Iterator[tuple[int, Piece, int]]:
    """Each side that counts checks, with its trophy and how many of them it holds."""
    field = next((each for each in fields if "+" in each), None)
    if field is None:
        return
    match = _FIELD.fullmatch(field)
    if not match:
        raise NotationError(f"cannot read the count of checks, {quote(field)}; write it like 3+3")
    for side, style in enumerate(styles):
        needed, count, royal = (
            style.endings.checks,
            int(match[2 + side]),
            styles[1 - side].royal_key,
        )
        if needed and count > needed:
            raise NotationError(
                f"{quote(field)} counts more checks than the {needed} of {style.name}"
            )
        if needed and royal:
            trophy = Piece.parse(royal).for_side(SIDES[1 - side])
            yield side, trophy, count if match[1] else needed - count
