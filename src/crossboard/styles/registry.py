"""The styles that this process knows: the built-in ones, and those that the user has loaded."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

from crossboard.errors import StyleError, quote, require_type, suggest
from crossboard.notation import Piece
from crossboard.styles.loader import Table, build_style, read_table
from crossboard.styles.schema import Style

P = ParamSpec("P")
T = TypeVar("T")

MAX_FILE_BYTES = 256 * 1024

_DIGIT_WORDS = "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
_DIGITS = dict(enumerate(_DIGIT_WORDS, ord("0")))

_FOLDER = Path(__file__).with_name("data")
# A user's style may take the name of one of these, so adding one never breaks somebody's files.
_VARIANTS = _FOLDER / "variants"

_loaded: dict[str, tuple[Style, Table, str]] = {}
"""The user's styles, each with its merged keys and its file's text."""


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
    _loaded.clear()
    _clear_caches()


def load_style(path: str | os.PathLike[str]) -> Style:
    """Read a style file. From then on the style is known, by name and letter, in this process."""
    require_type("path", path, str | os.PathLike, "a path")
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise StyleError(f"it is past the limit of {MAX_FILE_BYTES // 1024} KiB", "too-large")
        wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
        return define_style(data.decode("utf-16" if wide else "utf-8-sig"))
    except UnicodeDecodeError:
        raise StyleError(f"{path}: a style file must be saved as UTF-8") from None
    except StyleError as error:
        code = error.code if error.code == "too-large" else "bad-style"
        raise StyleError(f"{path}: {error}", code) from None


def define_styles(texts: Iterable[str]) -> None:
    """Those that another process has sent along with its work."""
    for text in texts:
        define_style(text)


def define_style(text: str) -> Style:
    for style, _, known_text in _loaded.values():
        if text == known_text:
            return style
    table = read_table(text, _table)
    style = build_style(table)
    if style.name in _names_in(_FOLDER):
        raise StyleError(f"name: {style.name} is built in; choose another name and inherit from it")
    _loaded[style.name] = style, table, text
    _clear_caches()
    return style


def user_style_texts() -> tuple[str, ...]:
    """What another process must pass to `define_style`, in order, to know the same styles."""
    return tuple(text for _, _, text in _loaded.values())


def style_names() -> list[str]:
    return list(dict.fromkeys([*_names_in(_FOLDER), *_names_in(_VARIANTS), *_loaded]))


def get_style(name: str | Style) -> Style:
    """The style of this name, in any letter case."""
    if isinstance(name, Style):
        return name
    require_type("style", name, str, "a style's name")
    name = _known(name)
    return _loaded[name][0] if name in _loaded else _built_in(name)


def style_for_letter(
    letter: str, army: Iterable[Piece], size: tuple[int, int] | None = None
) -> Style:
    """Of the styles that claim a letter, the first whose pieces cover the army, else the first.

    Any letter may be some unknown game's. So a built-in variant comes after the user's styles, and
    is meant only where it has the army's pieces, and a board of this `size` has room for it."""
    pieces, claimants = set(army), []
    for style in _claimants(letter, [*_names_in(_FOLDER), *_loaded]):
        if all(map(style.key_of, pieces)):
            return style
        claimants.append(style)
    if claimants:
        return claimants[0]
    where = ""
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


def in_letters(name: str) -> str:
    """A style's name with its digits as words, for a notation that takes only letters."""
    spelt = name.translate(_DIGITS)
    return spelt.upper() if name.isupper() else spelt


def with_digits(name: str) -> str:
    """Undoes `in_letters` for a known style."""
    if name.lower() in style_names():
        return name
    known = next((each for each in style_names() if in_letters(each) == name.lower()), None)
    return name if known is None else known.upper() if name.isupper() else known


@cached
def _known(name: str) -> str:
    name = with_digits(name)
    if name.lower() not in style_names():
        hint = suggest(name.lower(), style_names()) or f"; use one of {', '.join(style_names())}"
        raise StyleError(f"there is no style {quote(name)}{hint}")
    return name.lower()


def _table(name: str) -> Table:
    name = _known(name)
    return _loaded[name][1] if name in _loaded else _built_in_table(name)


@cache
def _names_in(folder: Path) -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in folder.glob("*.toml")))


@cache
def _built_in_table(name: str) -> Table:
    folder = _FOLDER if name in _names_in(_FOLDER) else _VARIANTS
    return read_table((folder / f"{name}.toml").read_text(encoding="utf-8"), _built_in_table)


@cache
def _built_in(name: str) -> Style:
    return build_style(_built_in_table(name))
