"""The names of files and ranks in each side's notation, by which a list of moves is read."""

from collections.abc import Sequence

from crossboard.notation.square import file_name
from crossboard.view.scene import Army

_NUMERALS = "一二三四五六七八九"


def files_by_edge(armies: Sequence[Army], width: int) -> tuple[list[str], list[str]]:
    """Those along the first side's edge, and those along the second's. Where the two are the same,
    one row is enough: at the first side's edge, or for shogi at the other."""
    first, second = (_files(army.notation, side, width) for side, army in enumerate(armies))
    if first != second:
        return first, second
    return ([], second) if armies[0].notation == "japanese" else (first, [])


def _files(notation: str, side: int, width: int) -> list[str]:
    if notation == "san":
        return [file_name(file) for file in range(width)]
    # In xiangqi each side counts from its own right, and in shogi both count from the first's.
    return [str(file + 1 if side and notation == "wxf" else width - file) for file in range(width)]


def shogi_ranks(armies: Sequence[Army], height: int, letters: bool) -> list[str]:
    """From the first side's edge; none unless a side names its moves by them."""
    if all(army.notation != "japanese" for army in armies):
        return []
    names = ["十" * (n > 9) + _NUMERALS[n % 10 - 1] * (n % 10 > 0) for n in range(height, 0, -1)]
    return [str(number) for number in range(height, 0, -1)] if letters else names
