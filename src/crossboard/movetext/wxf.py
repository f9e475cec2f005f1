"""The World Xiangqi Federation's move text: C2=5, H8+7, R+-1 for the front chariot, 17+1."""

from unicodedata import normalize

from msgspec.structs import replace

from crossboard.errors import ConversionError, NotationError, quote
from crossboard.movetext import relative
from crossboard.movetext.matching import remembered, style_of
from crossboard.movetext.relative import BACKWARD, FORWARD, SIDEWAYS, SOLDIER, Phrase, Place
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.styles.schema import Style

_WAYS = {"+": FORWARD, "-": BACKWARD, "=": SIDEWAYS, ".": SIDEWAYS}
_SIGNS = {FORWARD: "+", BACKWARD: "-", SIDEWAYS: "="}
_PLACES: dict[str, Place] = {"+": "front", "-": "rear"}
_OTHER_LETTERS = {"K": "G", "B": "E", "N": "H", "S": SOLDIER}
# Text converted from Chinese often keeps the characters for front and rear.
_PLAIN = str.maketrans("–—−前后後", "---+--")

_LETTER, _FILE = "(?P<letter>[A-Z])", "(?P<file>1[0-6]|[1-9])"
_MARK, _COUNT = "(?P<place>[-+])", "(?P<place>[1-9])"
_FORMS = [
    lazy(start + "(?P<way>[-+=.])(?P<number>1[0-6]|[1-9])[+#]?[!?]{0,2}")
    for start in (
        _LETTER + _FILE,
        _LETTER + _MARK,
        _MARK + _LETTER + _FILE + "?",
        # Soldiers in tandem go without their letter.
        _COUNT + _FILE,
        _MARK + _FILE,
        _FILE + _MARK,
        _COUNT + _LETTER,
    )
]


@remembered
def parse(text: str) -> Phrase | None:
    """Its key is the letter as written."""
    plain = normalize("NFKC", text).translate(_PLAIN).upper()
    match = next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)
    if not match:
        return None
    key, file, place = map(match.groupdict().get, ("letter", "file", "place"))
    return Phrase(
        key or SOLDIER,
        int(file) if file else None,
        _PLACES.get(place) or int(place) if place else None,
        _WAYS[match["way"]],
        int(match["number"]),
    )


def read(board: BaseBoard, text: str) -> Action:
    if not (phrase := parse(text)):
        raise NotationError(f"{quote(text)} is not a move in WXF", "bad-action")
    return relative.find(board, text, replace(phrase, key=key_of(style_of(board), phrase.key)))


def key_of(style: Style, letter: str) -> str:
    return letter if letter in style.pieces else _OTHER_LETTERS.get(letter, letter)


def write(board: BaseBoard, action: Action) -> str:
    phrase = relative.describe(board, action, "WXF")
    start = _start(board, action, phrase)
    if start is None:
        raise ConversionError(f"WXF has no way to write {action}")
    return f"{start}{_SIGNS[phrase.way]}{phrase.number}"


def _start(board: BaseBoard, action: Action, phrase: Phrase) -> str | None:
    """The part that says which piece moves."""
    is_king = phrase.key == "G" and "K" not in style_of(board).pieces
    letter = "K" if is_king else phrase.key
    if len(letter) > 1 or action.origin is None:
        return None
    if phrase.place is None:
        return f"{letter}{phrase.file}"
    file = relative.file_number(board, action.origin)
    tandem = relative.files_of(board, phrase.key)[file]
    if len(tandem) == 2 and phrase.file is None:
        return letter + ("+" if phrase.place == "front" else "-")
    count = tandem.index(action.origin) + 1
    if phrase.key != SOLDIER or count > 9:
        return None
    return f"{count}{file}"
