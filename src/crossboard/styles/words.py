"""Small pieces of English for messages about rules."""

_DIGIT_WORDS = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
_IN_LETTERS = dict(enumerate(_DIGIT_WORDS, ord("0"))) | {ord("-"): "", ord("_"): ""}


def either(items: list[str], word: str = "or") -> str:
    return f" {word} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def indefinite(name: str) -> str:
    return f"{'an' if name.startswith(tuple('aeio')) else 'a'} {name}"


def spaced(zone: str) -> str:
    return zone.replace("-", " ")


def counted(number: int, name: str, more: bool = False) -> str:
    """Such as "a rook", "2 rooks", "another rook" or "2 more rooks"."""
    if number == 1:
        return f"another {name}" if more else indefinite(name)
    return f"{number} {'more ' * more}{name}{'es' if name.endswith('s') else 's'}"


def in_letters(name: str) -> str:
    """With its digits as words and no hyphens, for a notation that takes only letters."""
    spelt = name.translate(_IN_LETTERS)
    return spelt.upper() if name.isupper() else spelt
