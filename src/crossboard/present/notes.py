"""What annotators add to a move, as a reader is shown it."""

from collections.abc import Iterable, Sequence

from crossboard.formats.pgn.glyphs import JUDGEMENTS
from crossboard.record.commands import COMMAND, evaluation

# By PGN's numbers. From 140 on they are ChessBase's, which other programs have taken up.
_SYMBOLS = {
    **dict.fromkeys((7, 8), "□"),
    9: "??",
    **dict.fromkeys((10, 11, 12), "="),
    13: "∞",
    14: "⩲",
    15: "⩱",
    16: "±",
    17: "∓",
    18: "+−",
    19: "−+",
    20: "+−−",
    21: "−−+",
    **dict.fromkeys((22, 23), "⨀"),
    **dict.fromkeys(range(24, 30), "○"),
    **dict.fromkeys(range(30, 36), "⟳"),
    **dict.fromkeys(range(36, 40), "↑"),
    **dict.fromkeys((40, 41), "→"),
    **dict.fromkeys(range(44, 48), "=∞"),
    **dict.fromkeys(range(130, 136), "⇆"),
    **dict.fromkeys(range(136, 140), "⊕"),
    140: "∆",
    141: "∇",
    142: "⌓",
    143: "≤",
    144: "=",
    145: "RR",
    146: "N",
}


def glyphs(numbers: Sequence[int]) -> str:
    """A judgement of the move touches it. The rest stand apart, or "Nf3N" would result."""
    judgements = " ".join(JUDGEMENTS[number] for number in numbers if number in JUDGEMENTS)
    others = (_SYMBOLS.get(n, f"${n}") for n in numbers if n and n not in JUDGEMENTS)
    return " ".join([judgements, *others])


def prose(comments: Iterable[str]) -> list[str]:
    return [text for comment in comments if (text := COMMAND.sub("", comment).strip())]


def evaluation_of(comments: Sequence[str]) -> str:
    hundredths, mate = evaluation(COMMAND.findall(" ".join(comments)))
    if hundredths is not None:
        return f"{hundredths / 100:+.1f}"
    return "" if mate is None else f"#{mate}"
