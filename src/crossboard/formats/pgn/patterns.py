"""Regular expressions for results and moves, in all the ways that people write them."""

from crossboard.patterns import lazy

HYPHENS = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣", "-"))
"""What word processors make of a hyphen."""

_DASH = "[-‐‑‒–—―−﹣:]"
RESULT = (
    rf"(?:1 ?{_DASH} ?0|0 ?{_DASH} ?1|(?:1/2|½|0[.,]5)(?: ?{_DASH} ?(?:1/2|½|0[.,]5))|1/2|½|\*)"
)
_UNSEEN = r"\s\x00-\x1f\u200b\ufeff"
BETWEEN_WORDS = _UNSEEN + "{}();"
WORD_END = rf"(?![^{BETWEEN_WORDS}])"
# This fits a move in any notation and language, and so tells moves from a title or a footer.
MOVE = (
    r"(?:(?:[^\W\d]{1,2}|[♔-♟])? ?[a-i]?[0-9]{0,2}[-–x×:@]?[a-iA-Iасеα-θ][0-9]|[O0О][-–][O0О]"
    r"|[PLSGRK](?:\d[1-9a-i])?-\d[1-9a-i]\b|.{2}[进進退平]|(?:[^\W\d][-+\d]|[-+\d][^\W\d]|\d[-+\d])[-+=.＋－＝]\d(?!\d))"
)
NUMBERED_MOVE = rf"\d{{1,9}}\s?[.．][.…{_UNSEEN}]{{0,40}}{MOVE}"
MORE_MOVES = lazy(rf"(?<!\S){NUMBERED_MOVE}|\A\s*+(?:[KQRBN]x?[a-h][1-8]|[a-h][1-8]){WORD_END}")
POSITION = lazy(
    r"(?<![\w/])((?>[-+~A-Za-z0-9]{1,40}/){4,16}+[-+~A-Za-z0-9]{0,40}+(?:\[[-\w]{0,80}\])?"
    r" [wbr]\b(?: (?:-|[A-HKQa-hkq]{1,4}) (?:-|[a-i][36])(?!\w))?(?: \d{1,9}+(?![.\d])){0,2})"
    r"(?:\s++moves\b)?"
)
"""A FEN that stands before its moves, in place of a tag."""
