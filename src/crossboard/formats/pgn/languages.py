"""The letters that other languages have for the chess pieces."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from crossboard.errors import NotationError, quote
from crossboard.patterns import lazy

# The king, queen, rook, bishop and knight. Other spellings of a letter follow a /.
_LETTERS = {
    "German or Scandinavian": "K D T L S",
    "French": "R D T F C",
    "Spanish or Italian": "R D T A C",
    "Dutch": "K D T L P",
    "Portuguese": "R D T B C",
    "Russian": "Кр/Kp/Kр/Кp/КР Ф Л С/C К/K",
    "Ukrainian": "Кр/Kp/Kр/Кp Ф Т/T С/C К/K",
    "Bulgarian": "Ц Д Т/T О К/K",
    "Polish": "K H W G S",
    "Czech or Slovak": "K D V S J",
    "Croatian or Serbian": "K/К D/Д T/Т L/Л S/С",
    "Hungarian": "K V B F H",
    "Romanian": "R D T N C",
    "Finnish": "K D T L R",
    "Icelandic": "K D H B R",
    "Turkish": "Ş/S V K F A",
    "Greek": "Ρ Β Π Α Ι",
    "Indonesian": "R M B G K",
}
_LETTER = "[КK][рpР]|[^\\W\\d_a-zа-яα-ω]"
_PIECE_MOVE = lazy(
    rf"(?<![^\W\d])({_LETTER})(?=[a-hасе]?[1-8]?[-x:×х@]?[a-hасеα-θ][1-8])|(?<=[18]=)({_LETTER})"
)
_CAPITAL = lazy(_LETTER)
_COMMENT = lazy(r"\{[^}]*+|;[^\n]*+")
# Those who type in Cyrillic or Greek use its own letters for files, captures and castling.
_TO_LATIN = str.maketrans("асехαβγδεζηθ", "acexabcdefgh")
_CASTLING = lazy("[OО0]-[OО0]")


class Language(Struct, frozen=True, eq=False):
    name: str
    english: dict[str, str]

    def to_english(self, move: str) -> str:
        def letter(match: re.Match[str]) -> str:
            if match[0] not in self.english:
                reason = f"{quote(move)} names no piece in {self.name}, as this game's others do"
                raise NotationError(reason, "bad-action")
            return self.english[match[0]]

        if _CASTLING.match(move):
            return move.replace("О", "O")
        return _CAPITAL.sub(letter, move).translate(_TO_LATIN)


_LANGUAGES = [
    Language(
        name,
        {
            spelling: english
            for spellings, english in zip(letters.split(), "KQRBN", strict=True)
            for spelling in spellings.split("/")
        },
    )
    for name, letters in _LETTERS.items()
]


def likeliest(move_text: str) -> Iterator[Language]:
    """Those that know the most of the letters used, unless English knows more. Of several that
    would give the same moves, only the first."""
    found = _PIECE_MOVE.findall(_COMMENT.sub(" ", move_text))
    used = Counter(first or promoted for first, promoted in found)
    known = [sum(used[letter] for letter in each.english) for each in _LANGUAGES]
    least = max(*known, sum(used[letter] for letter in "KQRBN"))
    readings = {tuple(letter if letter in "KQRBN" else None for letter in used)}
    if re.search("[асеО]", move_text):
        readings.clear()  # Even its pawns' moves are not English.
    elif set(used) <= set("KQRBN"):
        return  # A wrong Rd1 is likelier than a French game in which only the kings move.
    for language, count in zip(_LANGUAGES, known, strict=True):
        reading = tuple(map(language.english.get, used))
        if count == least and reading not in readings:
            readings.add(reading)
            yield language
