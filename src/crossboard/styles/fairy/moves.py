"""Fairy-Stockfish's Betza, which reads a few spellings otherwise than a style file does."""

import re

from crossboard.errors import StyleError, quote
from crossboard.styles import betza
from crossboard.styles.fairy.settings import refuse

_TERM = re.compile(r"([a-z]*)([A-Z])(\2|[0-9]?)")
_PAIR = re.compile(r"([fblrvsh])\1|[fbvh][lrsh]|[lrsh][fbvh]")
_SHARED_PAIRS = re.compile(r"(.)\1|[fblr]h|[fb][lrs]|[lr][fbv]")


def split(key: str, text: str, takes_en_passant: bool) -> tuple[str, str]:
    """A piece's usual moves and its first ones, as a style file has them."""
    if _TERM.sub("", text):
        refuse(key, f"cannot read {quote(text)} as Betza")
    usual = first = ""
    for modifiers, atom, repeat in _TERM.findall(text):
        term = re.sub("[ei]", "", modifiers) + atom + repeat
        try:
            patterns = betza.parse(term)
        except StyleError as error:
            refuse(key, str(error))
        if not _means_the_same(modifiers, atom, bool(repeat) or atom in "RBQ"):
            refuse(key, f"Fairy-Stockfish does not play {quote(term)} as Betza's notation has it")
        if "i" in modifiers:
            if any(pattern.captures for pattern in patterns):
                refuse(key, f"a first move may not capture, as {quote(term)} would")
            first += term
        elif takes_en_passant and not any(pattern.moves for pattern in patterns):
            if any(pattern.reach > 1 for pattern in patterns):
                refuse(key, "only a single step can take en passant")
            usual += term.replace("c", "ce")
        else:
            usual += term
    return usual, first


def _means_the_same(modifiers: str, atom: str, rides: bool) -> bool:
    pairs = [found[0] for found in _PAIR.finditer(modifiers)]
    if atom in "KQ" and any(len(set(pair)) > 1 and pair[1] != "h" for pair in pairs):
        return False
    if atom not in "WDHR" and not all(map(_SHARED_PAIRS.fullmatch, pairs)):
        return False
    if "n" in modifiers:
        return atom in "NAZD" and not rides
    return not rides or atom in ("WFKRBQ" if re.search("[pg]", modifiers) else "WFKRBQN")
