"""Which game a PGN holds, and in which words its moves are written."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from crossboard import movetext
from crossboard.errors import IllegalMoveError, NotationError, StyleError, quote, suggest
from crossboard.formats.pgn import cross_style, languages
from crossboard.formats.pgn.strict_moves import letter_table
from crossboard.movetext import chinese, fen, san, wxf
from crossboard.movetext.matching import the_one
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import start_feen
from crossboard.styles import registry
from crossboard.styles.schema import Style

_VARIANTS = {
    **dict.fromkeys(("standard", "normal", "orthodox", "classical"), "chess"),
    **dict.fromkeys(("fischerandom", "fischerrandom", "frc", "960", "wildfr"), "chess960"),
    **dict.fromkeys(("fischerrandomchess", "freestyle", "dfrc"), "chess960"),
    **dict.fromkeys(("thai", "thaichess", "makrukthai"), "makruk"),
    **dict.fromkeys(("chinesechess", "xq", "中国象棋", "中國象棋", "象棋"), "xiangqi"),
    "fromposition": "chess",
    "zh": "crazyhouse",
    "3check": "threecheck",
    "koth": "kingofthehill",
    "3check960": "threecheck960",
    "antichess960": "antichess",
    "caparandom": "capablanca960",
    # FICS's wild games are chess from another start.
    **{f"wild{number}": "chess" for number in ("0", "1", "2", "3", "4", "5", "8", "8a")},
}
_XIANGQI_MOVE = lazy(r"[进進退平]|[A-Za-zＡ-Ｚ][1-9１-９][-+=.＋－＝][1-9１-９](?![-0-9])")

_WESTERN_SHOGI = lazy(r"\s*(?:1\.*\s*)?[☗▲]?[PLSGRK](?:[1-9][1-9a-i])?-[1-9][1-9a-i]\s")
_SHUFFLED_START = lazy(r"(?!rnbqkbnr/)[rnbqk]{8}/p{8}/8/8/8/8/P{8}/[RNBQK]{8} w KQkq")

PLAYOK = san.Dialect(
    {"": ("P",), "P": ("+P",), "Q": ("M",), "B": ("S",), "N": ("N",), "R": ("R",), "K": ("K",)}
)
WINBOARD = san.Dialect(
    {"": ("P",), "K": ("G",), "B": ("E",), "N": ("H",)} | {each: (each,) for each in "AEHRCP"},
    first_rank=0,
)
FAIRY = replace(WINBOARD, first_rank=1)
_SITES_FROM_RANK_1 = re.compile("pychess|elephantchess", re.IGNORECASE)
_FROM_RANK_0 = re.compile(r"[a-iA-I]0(?![0-9])")
_IN_CAPITALS = lazy("[A-P][0-9]{1,2}[-X]?[A-P][0-9]{1,2}|[A-P]X[A-P][0-9]")
_TWO_SQUARES = lazy("[A-P][0-9]{1,2}[-X]?[A-P][0-9]")
_PROMOTING = lazy(r"([a-p][0-9]{1,2}){2}\+")
_SQUARE = lazy(r"[a-iA-I][1-9](?![-+=.][0-9])")
# Fairy-Stockfish names a promoted piece after the one that it moves like.
_FAIRY_SHOGI = {"G": ("G", "+P", "+L", "+N", "+S"), "H": ("+B",), "D": ("+R",)}


class Dialect(Struct, frozen=True, eq=False):
    style: Style
    start: fen.Start
    san_dialect: san.Dialect
    letters: tuple[int, ...] | None
    """The table for `strict_moves`."""
    as_wxf: dict[int, int] | None
    """For xiangqi, the table by which the lexer is shown Chinese as WXF."""
    language: languages.Language | None = None
    is_cross_style: bool = False
    """In our own form, which `cross_style` reads."""

    def start_of(self, tags: dict[str, str]) -> fen.Start:
        if self.is_cross_style:
            return cross_style.start_of(tags, self.start)
        if "FEN" in tags and tags["FEN"].strip():
            second = self.start.second_style
            return replace(
                fen.read(tags["FEN"], self.style, second), style=self.style, second_style=second
            )
        return self.start

    def read(self, board: BaseBoard, text: str) -> Action:
        if self.is_cross_style:
            return cross_style.read(board, text)
        if self.language:
            try:
                return san.read(board, self.language.to_english(text), self.san_dialect)
            except IllegalMoveError as error:
                raise error.about(text) from None
        if self.style.notation == "san":
            try:
                return san.read(board, text, self.san_dialect)
            except NotationError:
                return _read_lower_case(board, text, self.san_dialect)
        notations: tuple[movetext.Notation, ...] = "wxf", "chinese", "iccs"
        if self.style.notation == "wxf" and self.san_dialect.first_rank:
            notations, text = notations[:2], text.lower() if _IN_CAPITALS.fullmatch(text) else text
        elif self.style.notation != "wxf":
            # After two squares, an engine's + is a promotion and no check.
            notations = ("usi", "uci") if _PROMOTING.fullmatch(text) else ("usi", "western")
        refusal = None
        for notation in notations:
            try:
                return movetext.read_move(board, text, notation)
            except NotationError:
                continue
            except IllegalMoveError as error:
                refusal = refusal or error
        try:
            return san.read(board, text, self.san_dialect)
        except NotationError:
            unknown = f"{quote(text)} is not a move of {self.style.name} in any known notation"
            raise refusal or NotationError(unknown, "bad-action") from None


def _read_lower_case(board: BaseBoard, text: str, dialect: san.Dialect) -> Action:
    """Some write nf3 or E2E4. A text that reads as it stands never gets here, so bxc3 is safe."""
    if _TWO_SQUARES.match(text):  # B1C3 is no bishop's move, nor is H3H5 a horse's.
        return san.read(board, text.lower(), dialect)
    # Ff4 is not a pawn's move with a capital, but a French bishop's.
    found: list[Action] = []
    refusal = None
    for other in text.capitalize(), text.lower() if _IN_CAPITALS.match(text) else text:
        try:
            found.append(san.read(board, other, dialect))
        except NotationError:
            continue
        except IllegalMoveError as error:
            refusal = refusal or error
    if refusal and not found:
        raise refusal
    return the_one(board, text, found) if found else san.read(board, text, dialect)


@registry.cached
def _dialect_named(name: str) -> Dialect:
    style, second = registry.game_named(name)
    if second is not style:
        return _two_armies(style, second)
    letters = WINBOARD if style.notation == "wxf" else san.dialect_of(style)
    if style.name in ("shogi", "minishogi"):
        letters = san.Dialect({**letters.pieces, **_FAIRY_SHOGI})
    return _dialect(style, letters)


@lru_cache(maxsize=64)
def _dialect(style: Style, letters: san.Dialect) -> Dialect:
    table = as_wxf = None
    promotes = any(rule.promotes_to for rule in style.pieces.values())
    if style.notation != "wxf" or letters.first_rank:
        table = letter_table((style, letters.pieces))
    elif not (style.castling or promotes):
        keys = {letter: wxf.key_of(style, letter) for letter in ascii_uppercase} | {"": "P"}
        pieces = {letter: (key,) for letter, key in keys.items() if key in style.pieces}
        table, as_wxf = letter_table((style, pieces), first_rank=0), chinese.wxf_characters(style)
    return Dialect(style, fen.Start(start_feen(style, style), style), letters, table, as_wxf)


def _two_armies(first: Style, second: Style) -> Dialect:
    """A letter that the mover's style lacks matches none of its pieces."""
    ours, theirs = san.dialect_of(first).pieces, san.dialect_of(second).pieces
    pieces = {
        a: tuple(dict.fromkeys(ours.get(a, ()) + theirs.get(a, ()))) for a in {*ours, *theirs}
    }
    agree = all(ours[a] == theirs[a] for a in ours if a in theirs)
    start = fen.Start(start_feen(first, second), first, second_style=second)
    table = letter_table((first, pieces), (second, pieces)) if agree else None
    return Dialect(first, start, san.Dialect(pieces), table, None)


@registry.cached
def _between_styles(variant: str) -> Dialect | None:
    names = cross_style.styles_named(variant)
    if not names:
        return None
    first, second = (registry.get_style(_variant(name)) for name in names)
    start = fen.Start(start_feen(first, second), first, second_style=second)
    table = letter_table(*[(style, san.dialect_of(style).pieces) for style in (first, second)])
    return Dialect(first, start, san.dialect_of(first), table, None, is_cross_style=True)


def likeliest(tags: dict[str, str], moves: str, told: str | None) -> Dialect:
    """The dialect to try first, for this move text."""
    if "Variant" in tags and (both := _between_styles(tags["Variant"])):
        return both
    name = told or _declared_style(tags)
    if name is None and tags.get("FEN"):
        name = _style_of_fen(tags["FEN"])
    elif name not in (None, "chess") and fen.needs_shuffled_castling(tags.get("FEN", ""), name):
        name = f"{name}960"
    if name is None and not moves.isascii() and _XIANGQI_MOVE.search(moves.partition("{")[0]):
        name = "xiangqi"
    dialect = _dialect_named(name or "chess")
    is_from_1 = dialect.san_dialect is WINBOARD and counts_from_1(tags)
    return _dialect(dialect.style, FAIRY) if is_from_1 else dialect


def counts_from_1(tags: dict[str, str]) -> bool:
    """Whether the tags tell that xiangqi's ranks do."""
    is_iccs = tags.get("Format", "").upper() == "ICCS"
    return not is_iccs and bool(_SITES_FROM_RANK_1.search(tags.get("Site", "")))


def others(tags: dict[str, str], moves: str, tried: Dialect, told: str | None) -> Iterator[Dialect]:
    """What else to try when that one has a doubt or fails."""
    if tried.start.second_style:
        return
    is_a_guess = tried.style.name == "chess" and not (told or _declared_style(tags))
    if is_a_guess and _WESTERN_SHOGI.match(moves):
        yield _dialect_named("shogi")
    if tried.style.name == "makruk" or (is_a_guess and "playok" in tags.get("Site", "").lower()):
        yield _dialect(registry.get_style("makruk"), PLAYOK)
    if tried.style.fen == "chess" and {*tried.san_dialect.pieces} <= {"", *"KQRBNP"}:
        for language in languages.likeliest(moves):
            yield _in_language(tried, language)
    if is_a_guess and tags.get("Variant", "").lower() == "from position":
        yield _dialect_named("chess960")
    elif is_a_guess and not tags.get("FEN"):
        tried = _dialect_named("xiangqi")
        yield tried
    if tried.style.notation == "wxf":
        yield _other_ranks(tried)
    elif tried.style.board[1] == 10 and tried.style.notation == "san":
        yield _from_rank_0(tried.style)


def rival(tags: dict[str, str], moves: str, taken: Dialect) -> Dialect | None:
    """Xiangqi with its ranks counted from 1, if nothing says that they count from 0."""
    if taken.san_dialect is not WINBOARD or "Format" in tags:
        return None
    return _other_ranks(taken) if _SQUARE.search(moves) and not _FROM_RANK_0.search(moves) else None


@lru_cache(maxsize=8)
def _from_rank_0(style: Style) -> Dialect:
    """WinBoard counts so on a board of ten ranks, and knows a piece by its letter in a FEN too."""
    pieces = {key: (key,) for key in style.pieces} | dict(san.dialect_of(style).pieces)
    pieces.setdefault("", pieces.get("P", ()))
    usual = _dialect_named(style.name)
    return replace(usual, san_dialect=san.Dialect(pieces, first_rank=0), letters=None)


def _other_ranks(dialect: Dialect) -> Dialect:
    return _dialect(dialect.style, WINBOARD if dialect.san_dialect.first_rank else FAIRY)


@lru_cache(maxsize=64)
def _in_language(dialect: Dialect, language: languages.Language) -> Dialect:
    pieces = dialect.san_dialect.pieces
    own = {a: pieces[b] for a, b in language.english.items() if a.isascii() and b in pieces}
    table = letter_table((dialect.style, own | {"": pieces.get("", ())}))
    return replace(dialect, letters=table, language=language)


def _declared_style(tags: dict[str, str]) -> str | None:
    if tags.get("Variant", "").lower() not in ("", "?", "-", "from position"):
        return _variant(tags["Variant"])
    game = _VARIANTS.get(_simplified(tags["Game"])) if "Game" in tags else None
    is_xiangqi = "Red" in tags or tags.get("Format", "").upper() in ("WXF", "ICCS", "CHINESE")
    return game or ("xiangqi" if is_xiangqi else None)


@registry.cached
def _variant(variant: str) -> str:
    plain = _simplified(variant)
    name = registry.known_name(variant) or registry.known_name(_VARIANTS.get(plain, plain))
    if name is None:
        hint = suggest(plain, registry.style_names()) or "; --style-file can define it"
        raise StyleError(f"the variant {quote(variant)} is not a known style{hint}")
    return name


def _simplified(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _style_of_fen(text: str) -> str | None:
    """None for what looks like chess, which other games' positions can too."""
    start = fen.read(text)
    style = start.second_style or start.style
    if _SHUFFLED_START.match(text.strip()):
        return "chess960"
    return style.name if style and style.name != "chess" else None
