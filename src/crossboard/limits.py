"""The limits on input, and the errors for passing them."""

from typing import Any

from crossboard.errors import TooLargeError

MAX_GAME_BYTES = 256 * 1024 * 1024
MAX_PLIES = 2_000_000
MAX_NESTING = 200
MAX_DIGITS = 100
# Millions of tiny lines or comments fit in the limit on bytes, and would take minutes to read.
MAX_ITEMS = 5 * MAX_PLIES


def read_number(digits: str) -> int:
    """A whole number from a user's digits, of which there may be absurdly many."""
    if len(digits) > MAX_DIGITS:
        raise TooLargeError(f"a number has {len(digits):,} digits; the limit is {MAX_DIGITS}")
    return int(digits)


def check_plies(count: int) -> None:
    if count > MAX_PLIES:
        raise TooLargeError(f"the game is past the limit of {MAX_PLIES:,} plies")


def check_nesting(value: dict[str, Any] | list[Any], depth: int = 1) -> None:
    if depth > MAX_NESTING:
        raise too_deep()
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, dict | list):
            check_nesting(item, depth + 1)


def too_deep() -> TooLargeError:
    return TooLargeError(f"the game is nested past the limit of {MAX_NESTING} levels")


def check_items(count: int, what: str) -> None:
    if count > MAX_ITEMS:
        raise TooLargeError(f"the game is past the limit of {MAX_ITEMS:,} {what}")
