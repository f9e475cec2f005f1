"""The list of formats, and the module that reads or writes each."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct

from crossboard.errors import ConversionError, quote, require_type, suggest
from crossboard.formats.base import Reader, ReadOptions, Written
from crossboard.formats.stream.encoding import encoding_named
from crossboard.record.model import Record
from crossboard.styles.registry import get_style


class Format(Struct, frozen=True):
    name: str
    suffixes: tuple[str, ...]
    """The first is the one that we write."""
    reader: str
    between: str = ""
    """What stands between two games in one file."""
    is_writable: bool = True
    is_binary: bool = False


FORMATS = {
    each.name: each
    for each in (
        Format("pcn", (".pcn", ".json"), "json_games"),
        Format("jsonl", (".jsonl", ".ndjson"), "json_lines"),
        Format("pcn-plies", (".json", ".toml"), "json_games"),
        Format("pgn", (".pgn",), "pgn", "\n"),
        Format("wxf", (".wxf",), "wxf", is_writable=False),
        Format("dhtmlxq", (".dhtmlxq", ".ubb"), "dhtmlxq", "\n"),
        Format("xqf", (".xqf",), "xqf", is_writable=False, is_binary=True),
        Format("cbr", (".cbr",), "cbr", is_writable=False, is_binary=True),
        Format("cbl", (".cbl",), "cbr", is_writable=False, is_binary=True),
        Format("gib", (".gib",), "gib", is_writable=False),
        Format("kif", (".kifu", ".kif"), "kif", "\n"),
        Format("ki2", (".ki2u", ".ki2"), "ki2", "\n"),
        Format("csa", (".csa",), "csa", "/\n"),
        Format("usi", (".usi",), "usi"),
        Format("jkf", (".jkf",), "json_games", is_writable=False),
        Format("fen", (".fen", ".sfen", ".feen", ".epd"), "fen"),
    )
}


def format_named(name: str) -> Format:
    if name.lower() not in FORMATS:
        hint = suggest(name.lower(), FORMATS) or f"; use one of {', '.join(FORMATS)}"
        raise ConversionError(f"there is no format {quote(name)}{hint}")
    return FORMATS[name.lower()]


def checked_options(format: str | None, encoding: str | None, style: str | None) -> ReadOptions:
    """Raises at once for a name that is unknown, rather than with each game."""
    require_type("format", format, str | None, "a format's name")
    require_type("encoding", encoding, str | None, "an encoding's name")
    return ReadOptions(
        format and format_named(format).name,
        encoding_named(encoding) if encoding else None,
        None if style in (None, "") else get_style(style).name,
    )


def format_of_suffix(name: str) -> Format | None:
    named = (each for each in FORMATS.values() if name.lower().endswith(each.suffixes))
    return next(named, None) if name else None


@cache
def reader_named(name: str) -> Reader:
    """Imported only when it is needed, which keeps the program's start quick."""
    match name:
        case "pgn":
            from crossboard.formats.pgn import reader as pgn

            return pgn
        case "kif" | "ki2":
            from crossboard.formats.shogi.kif import reader as kif

            return kif
        case "csa":
            from crossboard.formats.shogi.csa import reader as csa

            return csa
        case "usi":
            from crossboard.formats.shogi import usi

            return usi
        case "wxf":
            from crossboard.formats.xiangqi import wxf

            return wxf
        case "gib":
            from crossboard.formats.xiangqi import gib

            return gib
        case "dhtmlxq":
            from crossboard.formats.xiangqi.dhtmlxq import reader as dhtmlxq

            return dhtmlxq
        case "xqf" | "cbr":
            from crossboard.formats.xiangqi import misnamed

            return misnamed
        case "toml_game":
            from crossboard.formats.pcn.later_edition import toml

            return toml
    from crossboard.formats import fen
    from crossboard.formats.json import games, lines

    return {"fen": fen, "json_games": games, "json_lines": lines}[name]


@cache
def writer_of(name: str) -> Callable[[Record], Written]:
    """A writer raises ConversionError if its format cannot hold the game at all."""
    match format_named(name).name:
        case "pcn":
            from crossboard.formats.pcn.first_edition import write
        case "jsonl":
            from crossboard.formats.json.lines import write
        case "pcn-plies":
            from crossboard.formats.pcn.later_edition.writing import write
        case "pgn":
            from crossboard.formats.pgn.writer import write
        case "dhtmlxq":
            from crossboard.formats.xiangqi.dhtmlxq.writer import write
        case "kif":
            from crossboard.formats.shogi.kif.writer import write_kif as write
        case "ki2":
            from crossboard.formats.shogi.kif.writer import write_ki2 as write
        case "csa":
            from crossboard.formats.shogi.csa.writer import write
        case "usi":
            from crossboard.formats.shogi.usi import write
        case "fen":
            from crossboard.formats.fen import write
        case _:
            writable = ", ".join(each.name for each in FORMATS.values() if each.is_writable)
            raise ConversionError(f"{name} can be read but not written; use one of {writable}")
    return write
