"""The two sides. Upper case belongs to the first, lower case to the second."""

from typing import Literal

Side = Literal["first", "second"]
Winner = Literal["first", "second", "none"]

SIDES: tuple[Side, Side] = ("first", "second")


def opponent(side: Side) -> Side:
    return "second" if side == "first" else "first"


def first_sides_score(winner: str | None) -> float:
    return {"first": 1.0, "second": 0.0}.get(winner or "", 0.5)


def side_of(text: str) -> Side:
    return "first" if text.isupper() else "second"


def in_case(text: str, side: Side) -> str:
    return text.upper() if side == "first" else text.lower()
