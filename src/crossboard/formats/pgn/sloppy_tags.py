"""Tags that are not written [Name "value"], but whose meaning is plain."""

import re

from crossboard.patterns import lazy

_QUOTES = "\"'“”„‘’‚«»″＂"
_OPENING = lazy(r"(\[*+)[^\S\n]*+([^\W\d][\w-]{0,80}+)[^\S\n]*+[:=]?[^\S\n]*+")
_STRAY = lazy(r'[^\w\s\[]{1,9}+[^\S\n]*+\n?[^\S\n]*+(?=\[\w++ ++")')
_NEXT_TAG = lazy(rf"\[\w++[^\S\n]++[{_QUOTES}]|\n")
_QUOTED_END = lazy(rf"[{_QUOTES}][^\S\n]*+[\])}}]++")
_BRACKET = lazy(r"\]++")
_USUAL = lazy(
    "(?i)(?:white|black|red)(?:elo)?|event|site|date|round|result|fen|setup|variant|eco|timecontrol"
)
_LONGEST = 2000


def tag_at(text: str, index: int, is_among_tags: bool) -> tuple[str, str, int] | None:
    """Its name, its value and where it ends. Words in brackets may as well be a title, so one with
    no quotes must have a usual name or follow another tag."""
    if is_among_tags and (stray := _STRAY.match(text, index)):
        index = stray.end()
    opening = _OPENING.match(text, index)
    if not opening:
        return None
    start = opening.end()
    following = _NEXT_TAG.search(text, start, start + _LONGEST)
    stop = following.start() if following else min(len(text), start + _LONGEST)
    is_quoted = start < stop and text[start] in _QUOTES
    closing = _QUOTED_END.search(text, start + is_quoted, stop)
    if not opening[1] and not (is_quoted and closing and closing[0].endswith("]")):
        return None
    if not (is_quoted or is_among_tags or _USUAL.fullmatch(opening[2])):
        return None
    closing = closing or _BRACKET.search(text, start, stop)
    value = text[start + is_quoted : closing.start() if closing else stop].strip()
    if not closing and value[-1:] in _QUOTES:
        value = value[:-1]
    return opening[2], value, closing.end() if closing else stop


def holds_a_tag(value: str) -> bool:
    """Whether a value has swallowed the next tag on its line, since its own end was missing."""
    return re.search(r'\[\w++ ++"', value) is not None
