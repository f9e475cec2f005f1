"""Reading a style's TOML, with errors that name the key and suggest a fix."""

import re
import tomllib
from collections.abc import Callable, Iterable
from typing import Any, NoReturn

import msgspec
import msgspec.inspect

from crossboard.errors import CrossboardError, StyleError, plain_words, quote, suggest
from crossboard.limits import MAX_NESTING
from crossboard.notation import Position
from crossboard.styles import betza
from crossboard.styles.schema import PieceRule, Style

Table = dict[str, Any]

# What makes a style itself, and so is never inherited.
_OWN_KEYS = ("name", "letter", "other_letters", "about")
_LONGEST_GLYPH = 4
_EXAMPLES = {
    "name": "lower-case letters, then perhaps digits",
    "letter": "one capital letter",
    "other_letters": "capital letters",
    "pieces": "each piece's key to be a capital letter, perhaps after + or -",
}


def read_table(text: str, parent_table: Callable[[str], Table]) -> Table:
    """A style file's keys, with those that it inherits."""
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        reason = f"it nests past {MAX_NESTING}" if isinstance(error, RecursionError) else error
        raise StyleError(f"it is not TOML: {reason}") from None
    parent: Table = {}
    if "inherits" in table:
        try:
            parent = parent_table(str(table["inherits"]))
        except StyleError as error:
            _refuse("inherits", str(error))
    inherited = {key: value for key, value in parent.items() if key not in _OWN_KEYS}
    if "army" in table:
        inherited.pop("second_army", None)
    return _merge(inherited, table)


def _merge(parent: Table, child: Table) -> Table:
    """Tables merge key by key, and `false` removes what was inherited."""
    merged = dict(parent)
    for key, value in child.items():
        if isinstance(value, dict) and isinstance(parent.get(key), dict):
            merged[key] = _merge(parent[key], value)
        elif value is False and key in parent and not isinstance(parent[key], bool):
            del merged[key]
        else:
            merged[key] = value
    return merged


def build_style(table: Table) -> Style:
    try:
        style = msgspec.convert(table, Style)
    except msgspec.ValidationError as error:
        _find_mistake(table, msgspec.inspect.type_info(Style), "")
        raise StyleError(plain_words(str(error))) from None
    _check_references(style)
    for key, piece in style.pieces.items():
        _check_piece(style, f"pieces.{key}", piece)
    _check_army(style, "army", style.army)
    if style.second_army is not None:
        _check_army(style, "second_army", style.second_army)
    return style


def _find_mistake(value: Any, model: msgspec.inspect.Type, path: str) -> None:
    """Walk to the key that is wrong, since msgspec's own paths leave out the keys of tables."""
    options = model.types if isinstance(model, msgspec.inspect.UnionType) else (model,)
    for option in options:
        if isinstance(option, msgspec.inspect.StructType) and isinstance(value, dict):
            _find_mistake_in_section(value, option, path)
        elif isinstance(option, msgspec.inspect.DictType) and isinstance(value, dict):
            for key, item in value.items():
                _find_mistake(item, option.value_type, f"{path}.{key}")
        elif isinstance(option, msgspec.inspect.LiteralType) and value not in option.values:
            _require_known(path, str(value), [str(each) for each in option.values], "choice")


def _find_mistake_in_section(table: Table, model: msgspec.inspect.StructType, path: str) -> None:
    fields = {field.encode_name: field for field in model.fields}
    types = {field.encode_name: field.type for field in msgspec.structs.fields(model.cls)}
    for key, value in table.items():
        place = f"{path}.{key}".lstrip(".")
        _require_known(place, key, fields, "key")
        _find_mistake(value, fields[key].type, place)
        try:
            msgspec.convert(value, types[key])
        except msgspec.ValidationError as error:
            reason = plain_words(str(error).partition(" - at ")[0])
            if "regex" in reason:
                reason = f"expected {_EXAMPLES.get(place, 'a piece of this style, or plain text')}"
            _refuse(place, reason)
    for key, field in fields.items():
        if field.required and key not in table:
            _refuse(f"{path}.{key}".lstrip("."), "this key is missing; add it")


def _check_references(style: Style) -> None:
    if any(piece.promotes_to for piece in style.pieces.values()) and not style.promotion.zone:
        _refuse("promotion.zone", "some piece promotes, so name the zone where it does")
    _require_known("promotion.zone", style.promotion.zone, style.zones, "zone")
    _require_known(
        "captures.foreign_becomes", style.captures.foreign_becomes, style.pieces, "piece"
    )
    if style.captures.change_side and not style.captures.foreign_becomes:
        _refuse("captures.foreign_becomes", "name the piece that another style's captures become")
    if style.endings.counting:
        for key, _, _ in style.endings.counting.pieces:
            _require_known("endings.counting.pieces", key, style.pieces, "piece")
    if style.endings.declaration and not style.promotion.zone:
        _refuse("endings.declaration", "a declaration needs promotion.zone, the enemy's camp")
    for name, zone in style.zones.items():
        if 0 in zone.ranks:
            _refuse(f"zones.{name}.ranks", "there is no rank 0: count from 1, or back from -1")
        if not zone.points(0, *style.board):
            _refuse(f"zones.{name}.ranks", "no square is in the zone; give the nearer rank first")


def _check_piece(style: Style, path: str, piece: PieceRule) -> None:
    moves = {"moves": piece.moves, "captures_in_place": piece.captures_in_place}
    for key, text in (
        moves | {f"moves_in.{zone}": m for zone, m in piece.moves_in.items()}
    ).items():
        try:
            betza.parse(text)
        except StyleError as error:
            _refuse(f"{path}.{key}", str(error))
    for zone in piece.moves_in:
        _require_known(f"{path}.moves_in", zone, style.zones, "zone")
    for key in "stays_in", "transforms_in", "drop_zone", "chased_only_in":
        _require_known(f"{path}.{key}", getattr(piece, key), style.zones, "zone")
    _require_known(f"{path}.double_step", piece.double_step, [*style.zones, "marked"], "zone")
    _require_known(f"{path}.demotes_to", piece.demotes_to, style.pieces, "piece")
    for key in "promotes_to", "promotion_also_written", "transforms_to":
        for result in getattr(piece, key):
            _require_known(f"{path}.{key}", result, style.pieces, "piece")
            if style.pieces[result].royal != piece.royal:
                _refuse(f"{path}.{key}", f"{result} and this piece must both be royal, or neither")
    if len(set(piece.promotes_to)) < len(piece.promotes_to):
        _refuse(f"{path}.promotes_to", "a piece is listed twice; remove one")
    if path[-2] in "+-" and not piece.demotes_to and path[-1] not in style.pieces:
        _refuse(path, f"define {path[-1]} too, or say what it becomes when taken with demotes_to")
    glyphs = [piece.glyph] if isinstance(piece.glyph, str) else piece.glyph or ()
    if not all(glyph.isprintable() and 0 < len(glyph) <= _LONGEST_GLYPH for glyph in glyphs):
        _refuse(f"{path}.glyph", f"give 1 to {_LONGEST_GLYPH} printable characters")
    if piece.may_not_face and not piece.royal:
        _refuse(f"{path}.may_not_face", "only a royal piece has this rule; add royal = true")


def _check_army(style: Style, path: str, ranks: tuple[str, ...]) -> None:
    width, height = style.board
    if not 0 < len(ranks) * 2 <= height:
        _refuse(path, f"give 1 to {height // 2} ranks, so that two armies fit on the board")
    royals = 0
    for text in ranks:
        if re.search("[a-z/' ]", text):
            _refuse(path, f"write {quote(text)} as one rank of capitals and numbers")
        try:
            rank = Position.parse(f"{text} / A/a").layers[0][0]
        except CrossboardError:
            _refuse(path, f"cannot read {quote(text)}; write a rank as in FEEN, like 1B5R1")
        if len(rank) != width:
            _refuse(path, f"{quote(text)} has {len(rank)} squares; make it {width}, as `board` is")
        for piece in filter(None, rank):
            key = style.key_of(piece) or piece.state + piece.letter
            _require_known(path, key, style.pieces, "piece")
            royals += style.pieces[key].royal
    if royals > 1:
        _refuse(path, "an army has at most one royal piece; remove the others")


def _require_known(path: str, name: str | None, known: Iterable[str], what: str) -> None:
    if name is not None and name not in known:
        choices = f"; use one of {', '.join(known)}" if known else f"; define the {what} first"
        _refuse(path, f"there is no {what} {quote(name)}{suggest(name, known) or choices}")


def _refuse(path: str, reason: str) -> NoReturn:
    raise StyleError(f"{path}: {reason}")
