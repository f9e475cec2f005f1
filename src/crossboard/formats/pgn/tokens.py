"""The words of a move text."""

import re
from collections.abc import Iterator

from crossboard.patterns import lazy

HYPHENS = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣", "-"))
"""What word processors make of a hyphen."""

_DASH = "[-‐‑‒–—―−﹣:]"
RESULT = (
    rf"(?:1 ?{_DASH} ?0|0 ?{_DASH} ?1|(?:1/2|½|0[.,]5)(?: ?{_DASH} ?(?:1/2|½|0[.,]5))|1/2|½|\*)"
)
PLAIN_RESULTS = "1-0", "0-1", "1/2-1/2", "*"
_END = r"(?![^\s{}();\ufeff])"
TOKEN = lazy(
    r"[\s\ufeff\u200b\x1a\x00]*+(?:"
    r"\{(?P<comment>[^}]*+)(?P<closed>\})?"
    r"|;(?P<remark>[^\n]*+)"
    r"|(?P<aside>\((?:=|[!?]{1,2}|[+.DN]|e\.?p\.?)\))"
    r"|(?P<open>\()|(?P<close>\))"
    rf"|(?P<result>{RESULT})\.?{_END}"
    r"|\\?\$(?P<nag>[0-9]++)"
    r"|(?P<symbols>[!?]++)"
    # WXF's 17.6 is a move, though it starts as a move's number does.
    rf"|(?!\d\d\.\d{_END}|0000)(?P<number>\d++)(?:(?P<dots>[.．…、]++(?: ?\.\.\.| ?…)?)|{_END})"
    rf"|(?P<idle>[.…]++|e\.?p\.?{_END}|e\.p\.|[,+#†‡]{_END}|(?<![^\n])%[^\n]*+)"
    r"|(?P<stray>[}\]]++)"
    r"|(?P<word>[^\s{}();]{2}[进進退平].|(?>[^\s{}();$!?,…½\ufeff\u200b\x00\\]|\\(?!\$))++"
    r"(?:(?<=[18])\([A-Z]\)[+#]?)?|.)"
    r"|\Z)",
    re.DOTALL,
)
# A move in any notation and language, to tell moves from a title or a footer.
MOVE = (
    r"(?:(?:[^\W\d]{1,2}|[♔-♟])? ?[a-i]?[0-9]{0,2}[-–x×:@]?[a-iA-Iасеα-θ][0-9]|[O0О][-–][O0О]"
    r"|.{2}[进進退平]|(?:[^\W\d][-+\d]|[-+\d][^\W\d]|\d[-+\d])[-+=.＋－＝]\d(?!\d))"
)
NUMBERED_MOVE = rf"\d{{1,9}}\s?[.．][.…\s]{{0,40}}{MOVE}"
MORE_MOVES = lazy(rf"(?<!\S){NUMBERED_MOVE}|\A\s*+(?:[KQRBN]x?[a-h][1-8]|[a-h][1-8]){_END}")
_PARENTHESIS = lazy(r"\{[^}]*+|;[^\n]*+|([()])")


def parentheses(text: str, index: int) -> Iterator[tuple[int, int]]:
    """Where each one is outside comments, and how deep the text is after it."""
    depth = 0
    for match in _PARENTHESIS.finditer(text, index):
        if match[1]:
            depth += 1 if match[1] == "(" else -1
            yield match.start(), depth


def variation_end(text: str, index: int) -> int:
    return next((at for at, depth in parentheses(text, index) if depth < 0), len(text))


def is_closed(text: str) -> bool:
    """Whether a stretch of move text could stand inside a variation and leave it open."""
    return variation_end(text + "\n)", 0) == len(text) + 1 and not re.search(r'\[\s*\w+\s*"', text)
