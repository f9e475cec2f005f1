"""The styles that this process knows: the built-in ones, and those that the user has loaded."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from string import digits
from typing import TYPE_CHECKING, ParamSpec, TypeVar, cast

from crossboard.errors import StyleError, quote, require_type, suggest
from crossboard.notation import SIDES, Piece
from crossboard.styles import files
from crossboard.styles.files import Table
from crossboard.styles.loader import build_style
from crossboard.styles.schema import SHARED_LETTER, Style
from crossboard.styles.words import in_letters

if TYPE_CHECKING:
    from crossboard.styles.fairy.sections import Section

P = ParamSpec("P")
T = TypeVar("T")

MAX_FILE_BYTES = 256 * 1024
MAX_INI_BYTES = 4 * 1024 * 1024

_FOLDER = Path(__file__).with_name("data")
# A user's style may take the name of one of these, so adding one never breaks somebody's files.
_VARIANTS = _FOLDER / "variants"
# These share a letter, so no file of theirs is read until its name is asked for.
_FURTHER = _FOLDER / "further"


class _Game:
    """A style, or the two armies of one file or section. It is read when it is first used."""

    def __init__(self, read: Callable[[], list[Table]], place: str = "") -> None:
        self._read, self._place = read, place

    @cached_property
    def tables(self) -> list[Table]:
        return self._read()

    @cached_property
    def styles(self) -> list[Style]:
        try:
            if len(self.tables) == 1:
                return [build_style(self.tables[0])]
            sides = dict(zip(map(str, self.tables[0]["pair"]), SIDES, strict=True))
            return [build_style(each, (sides[str(each["name"])],)) for each in self.tables]
        except StyleError as error:
            raise StyleError(f"{self._place}{error}", "bad-style") from None

    def armies(self) -> list[Style]:
        """None, if its rules are refused."""
        with suppress(StyleError):
            return self.styles
        return []


_loaded: dict[str, _Game] = {}
"""The user's games, by the name of each of their armies that is known yet."""
_sections: dict[str, "Section"] = {}
_texts: dict[str, _Game | None] = {}
"""The user's files in the order of loading, each with its game unless it is a variants.ini."""

_cache_clearers: list[Callable[[], None]] = []


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """A bounded cache for what depends on the styles known. It is emptied when they change."""
    caching = lru_cache(maxsize=256)(function)
    _cache_clearers.append(caching.cache_clear)
    return cast(Callable[P, T], caching)


def _clear_caches() -> None:
    for clear in _cache_clearers:
        clear()


def forget_user_styles() -> None:
    for known in _loaded, _sections, _texts:
        known.clear()
    _clear_caches()


def load_style(path: str | os.PathLike[str]) -> Style | None:
    """Read a style file, or Fairy-Stockfish's variants.ini. From then on its styles are known, by
    name, in this process. Of a variants.ini, it returns the first that can be played, if any."""
    from crossboard.styles.fairy.sections import is_ini

    require_type("path", path, str | os.PathLike, "a path")
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_INI_BYTES + 1)
        wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
        # All that is read of a variants.ini is ASCII, whatever its comments are in.
        text = data.decode("utf-16" if wide else "utf-8-sig", "replace")
        is_toml = Path(path).suffix == ".toml" or not is_ini(text)
        if len(data) > (limit := MAX_FILE_BYTES if is_toml else MAX_INI_BYTES):
            raise StyleError(f"it is past the limit of {limit // 1024} KiB", "too-large")
        if is_toml and "\N{REPLACEMENT CHARACTER}" in text:
            raise StyleError("a style file must be saved as UTF-8")
        if is_toml:
            return define_style(files.with_images(text, Path(path).parent))
        return next((style for game in _define_sections(text) for style in game.armies()), None)
    except StyleError as error:
        code = error.code if error.code == "too-large" else "bad-style"
        raise StyleError(f"{path}: {error}", code) from None


def define_styles(texts: Iterable[str]) -> None:
    """Those that another process has sent along with its work."""
    for text in texts:
        from crossboard.styles.fairy.sections import is_ini

        if text not in _texts:
            (_define_sections if is_ini(text) else define_style)(text)


def define_style(text: str) -> Style:
    if (known := _texts.get(text)) and _loaded.get(known.styles[0].name) is known:
        return known.styles[0]
    game = _Game(lambda: files.tables_in(files.parsed(text), _table))
    for style, table in zip(game.styles, game.tables, strict=True):
        _refuse_if_taken(style.name)
        if style.name in _names_in(_FOLDER):
            if files.text_of([table]) == toml_of(style.name):
                return get_style(style.name)
            raise StyleError(
                f"name: {style.name} is built in; choose another name and inherit from it"
            )
    _loaded.update((style.name, game) for style in game.styles)
    _remember(text, game)
    return game.styles[0]


def _define_sections(text: str) -> list[_Game]:
    """As in Fairy-Stockfish, a section cannot take the place of one of the chief games."""
    from crossboard.styles.fairy import sections, translation

    def tables_of(section: "Section") -> list[Table]:
        _refuse_if_taken(section.name)
        return files.tables_in(translation.table_of(section), _table)

    found = sections.sections_in(text, sections.games_of_the_engine() | _sections)
    games = {
        name: _Game(partial(tables_of, section), f"[{name}] cannot be played: ")
        for name, section in found.items()
        if name not in _names_in(_FOLDER)
    }
    _sections.update(found)
    _loaded.update(games)
    _remember(text, None)
    return list(games.values())


def _refuse_if_taken(name: str) -> None:
    for other in _names():
        if other == name:
            return
        if in_letters(other) == in_letters(name):
            raise StyleError(f"name: a record could not tell {name} from {other}; choose another")


def _remember(text: str, game: _Game | None) -> None:
    _texts.pop(text, None)
    _texts[text] = game
    _clear_caches()


def user_style_texts() -> tuple[str, ...]:
    """What another process must pass to `define_styles` to know the same styles."""
    return tuple(_texts)


def is_users(style: Style) -> bool:
    return _find(style.name)[0] in _loaded.values()


def style_names() -> list[str]:
    """A game of two armies in one file is listed once. A section that is refused is left out."""
    games = ((name, _loaded.get(name)) for name in _names())
    return [name for name, game in games if not game or name in [s.name for s in game.armies()[:1]]]


def all_styles() -> list[Style]:
    """Those that are listed, each with the other army of its file."""
    return list(dict.fromkeys(each for name in style_names() for each in _find(name)[0].styles))


def get_style(name: str | Style) -> Style:
    """The style of this name, in any letter case."""
    if isinstance(name, Style):
        return name
    require_type("style", name, str, "a style's name")
    game, army = _find(name)
    return game.styles[army]


def toml_of(name: str) -> str:
    """A file for the whole of the game that a style belongs to."""
    game = _find(name)[0]
    names = game.styles[0].pair or ()
    return files.text_of([game.tables[0], *(_table(n) for n in names if n != game.styles[0].name)])


def style_for_letter(
    letter: str, army: Iterable[Piece], size: tuple[int, int] | None = None
) -> Style:
    """Of the styles that claim a letter, the first whose pieces cover the army, else the first.

    Any letter may be some unknown game's. So a built-in variant comes after the user's styles, and
    is meant only where it has the army's pieces, and a board of this `size` has room for it."""
    pieces, claimants = set(army), []
    own = [style.name for game in _texts.values() if game for style in game.styles]
    for style in _claimants(letter, [*_names_in(_FOLDER), *own]):
        if all(map(style.key_of, pieces)):
            return style
        claimants.append(style)
    if claimants:
        return claimants[0]
    where = " to itself; name the style" if letter == SHARED_LETTER else ""
    for style in _claimants(letter, _names_in(_VARIANTS)):
        fits = size is None or (pieces and size[0] >= style.board[0] and size[1] >= style.board[1])
        if fits and all(map(style.key_of, pieces)):
            return style
        where = f" but {style.name}, whose board and pieces these are not"
    raise StyleError(f"no style has the letter {letter}{where}")


def _claimants(letter: str, names: Iterable[str]) -> Iterator[Style]:
    for name in names:
        if letter in (_table(name)["letter"], *_table(name).get("other_letters", ())):
            yield get_style(name)


def game_named(name: str | Style) -> tuple[Style, Style]:
    """The two styles of the game that goes by a style's name."""
    style = get_style(name)
    first, second = (
        style if each == style.name else get_style(each) for each in style.pair or [style.name] * 2
    )
    return first, second


def styles_named(
    first: str | Style | None, second: str | Style | None = None, default: str = "chess"
) -> tuple[Style, Style]:
    """The two that are given, apart or as in chess/shogi; with only one, those of its game."""
    if isinstance(first, str) and "/" in first and not second:
        one, other = map(get_style, first.split("/", 1))
        return one, other
    if first and second:
        return get_style(first), get_style(second)
    return game_named(first or second or default)


def game_of(first: Style, second: Style) -> Style | None:
    """The style whose name stands for a game between these two, if there is one."""
    names = first.name, second.name
    if first is second:
        return None if first.pair else first
    return next((style for style in (second, first) if style.pair == names), None)


def with_digits(name: str) -> str:
    """Undoes `in_letters` for a known style."""
    known = known_name(name)
    if not known or known == name.lower() or not known.rstrip(digits).isalpha():
        return name
    return known.upper() if name.isupper() else known


def known_name(name: str) -> str | None:
    """The style's own name, for one in any case, or as `in_letters` spells it."""
    found = _lookup(name)
    return found and found[2]


def _names() -> dict[str, None]:
    built_in = (name for folder in (_FOLDER, _VARIANTS, _FURTHER) for name in _names_in(folder))
    return dict.fromkeys([*built_in, *_loaded])


@cached
def _lookup(name: str) -> tuple[_Game, int, str] | None:
    """A game, which of its armies is meant, and that one's name. The name of a second army that
    has not been read yet starts with its game's."""
    name, names = name.lower(), _names()
    spelt = in_letters(name)
    if name not in names:
        name = next((each for each in names if in_letters(each) == spelt), name)
    for each in [name] if name in names else (n for n in names if spelt.startswith(in_letters(n))):
        game = _loaded.get(each) or _built_in(each)
        if each == name and game not in _texts.values():
            return game, 0, name
        for army, style in enumerate(game.armies()):
            if in_letters(style.name) == spelt:
                return game, army, style.name
    return None


def _find(name: str) -> tuple[_Game, int]:
    if not (found := _lookup(name)):
        hint = suggest(name.lower(), _names()) or "; `crossboard styles` lists them"
        raise StyleError(f"there is no style {quote(name)}{hint}")
    return found[:2]


def _table(name: str) -> Table:
    game, army = _find(name)
    return game.tables[army]


@cache
def _names_in(folder: Path) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in folder.glob("*.toml")))


@cache
def _built_in(name: str) -> _Game:
    folder = next(each for each in (_FOLDER, _VARIANTS, _FURTHER) if name in _names_in(each))

    def read() -> list[Table]:
        file = files.parsed((folder / f"{name}.toml").read_text(encoding="utf-8"))
        return files.tables_in(file, lambda parent: _built_in(parent).tables[0])

    return _Game(read)
