"""Checking a style's keys, with errors that name the key and suggest a fix."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, TypeVar

import msgspec
import msgspec.inspect

from crossboard.errors import CrossboardError, StyleError, plain_words, quote, suggest
from crossboard.notation import SIDES, Piece, Position, Side, Square
from crossboard.styles import betza, starts, terms
from crossboard.styles.files import IMAGE_START, Table
from crossboard.styles.schema import DRAWINGS, PieceRule, Style, Zone

T = TypeVar("T")

_LONGEST_GLYPH = 4
_EXAMPLES = {
    "name": "lower-case letters, digits and hyphens",
    "letter": "one capital letter",
    "other_letters": "capital letters",
    "castling_files": "two files' letters, like c and g",
    "squares": "squares like d4",
    "without": "squares like b1",
    "odds": "each name to be in lower case, with hyphens",
    "set_ups": "each name to be in lower case, with hyphens",
    "pieces": "each piece's key to be a capital letter, perhaps after + or -",
}


def build_style(table: Table, sides: tuple[Side, ...] = SIDES) -> Style:
    """An army of a game of two has only one of the `sides` of its `start`."""
    try:
        style = msgspec.convert(table, Style)
    except msgspec.ValidationError as error:
        _find_mistake(table, msgspec.inspect.type_info(Style), "")
        raise StyleError(plain_words(str(error))) from None
    _check_references(style)
    for key, piece in style.pieces.items():
        _check_piece(style, f"pieces.{key}", piece)
    if style.start:
        _check_start(style, sides)
    _check_starts(style, sides == SIDES)
    _check_named_starts(style)
    _check_promotion(style)
    _check_endings(style, sides)
    for key, weights in style.weights.items():
        _require_known("weights", key, style.pieces, "piece")
        for term in weights:
            _require_known(f"weights.{key}", term, terms.names(), "term")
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
                example = _EXAMPLES.get(key if key in ("squares", "without") else place)
                reason = f"expected {example or 'a piece of this style, or plain text'}"
            _refuse(place, reason)
    for key, field in fields.items():
        if field.required and key not in table:
            _refuse(f"{path}.{key}".lstrip("."), "this key is missing; add it")


def _check_references(style: Style) -> None:
    _require_known(
        "captures.foreign_becomes", style.captures.foreign_becomes, style.pieces, "piece"
    )
    if style.captures.change_side and not style.captures.foreign_becomes:
        _refuse("captures.foreign_becomes", "name the piece that another style's captures become")
    if style.actions.must_drop and not style.drops:
        _refuse("actions.must_drop", "nothing can be dropped; add drop = true")
    if style.pair and style.name not in style.pair:
        _refuse("pair", f"name the two styles of the game, one of which is {style.name}")
    left, right = style.castling_files
    if style.castling == "to-file" and not left < right < chr(ord("a") + style.board[0]):
        _refuse("castling_files", "give two files of the board, the left one first")
    for name, zone in style.zones.items():
        if 0 in zone.ranks:
            _refuse(f"zones.{name}.ranks", "there is no rank 0: count from 1, or back from -1")
        for square in zone.squares or ():
            if not Zone(squares=(square,)).points(0, *style.board):
                _refuse(f"zones.{name}.squares", f"{square} is off the board")
        if zone.squares != () and not zone.points(0, *style.board):
            _refuse(f"zones.{name}.ranks", "no square is in the zone; give the nearer rank first")


def _check_promotion(style: Style) -> None:
    promotion, rules = style.promotion, style.pieces.values()
    if any(piece.promotes_to and not style.promotion_of(piece).zone for piece in rules):
        _refuse("promotion.zone", "some piece promotes, so name the zone where it does")
    _require_known("promotion.zone", promotion.zone, style.zones, "zone")
    for key in promotion.limits:
        _require_known("promotion.limits", key, style.pieces, "piece")
    if promotion.last_anywhere and not promotion.own_turn:
        _refuse("promotion.last_anywhere", "this is for a promotion with own_turn = true")
    if promotion.own_turn and any(piece.promotes_to and piece.transforms_to for piece in rules):
        _refuse("promotion.own_turn", "a piece that promotes so cannot have transforms_to as well")


def _check_endings(style: Style, sides: tuple[Side, ...]) -> None:
    endings = style.endings
    for key, _, _ in endings.counting.pieces if endings.counting else ():
        _require_known("endings.counting.pieces", key, style.pieces, "piece")
    if endings.declaration and not style.promotion.zone:
        _refuse("endings.declaration", "a declaration needs promotion.zone, the enemy's camp")
    if endings.stalemate_by_count and endings.stalemate != "win":
        _refuse("endings.stalemate_by_count", 'this is for a style with stalemate = "win"')
    if endings.goal and not endings.goal.pieces:
        _refuse("endings.goal.pieces", "name at least one piece")
    if endings.goal:
        _require_known("endings.goal.zone", endings.goal.zone, style.zones, "zone")
    for name, rule in ("goal", endings.goal), ("losing_all", endings.losing_all):
        for key in rule.pieces if rule else ():
            _require_known(f"endings.{name}.pieces", key, style.pieces, "piece")
    for key in endings.losing_all.pieces if endings.losing_all else ():
        if not all(key in starts.starting_keys(style, SIDES.index(side)) for side in sides):
            _refuse(
                "endings.losing_all.pieces", f"a side starts with no {key}, so has lost them all"
            )
    if (endings.bikjang or endings.two_passes) and not style.actions.pass_:
        key = "bikjang" if endings.bikjang else "two_passes"
        _refuse(f"endings.{key}", "this ending comes by a pass; add actions.pass = true")


def _check_piece(style: Style, path: str, piece: PieceRule) -> None:
    moves = {"moves": piece.moves, "captures_in_place": piece.captures_in_place}
    moves["first_move"] = piece.first_move
    for key in "moves_in", "moves_within":
        for zone, text in getattr(piece, key).items():
            _require_known(f"{path}.{key}", zone, style.zones, "zone")
            moves[f"{key}.{zone}"] = text
    for key, text in moves.items():
        try:
            betza.parse(text)
        except StyleError as error:
            _refuse(f"{path}.{key}", str(error))
    for key in "never_hops", "never_takes", "first_move_lost_to":
        for other in getattr(piece, key):
            _require_known(f"{path}.{key}", other, style.pieces, "piece")
    for key in "stays_in", "transforms_in", "drop_zone", "chased_only_in":
        _require_known(f"{path}.{key}", getattr(piece, key), style.zones, "zone")
    _require_known(f"{path}.double_step", piece.double_step, [*style.zones, "marked"], "zone")
    _require_known(f"{path}.promotion.zone", piece.promotion.zone, style.zones, "zone")
    if piece.first_move and f"+{path[-1]}" in style.pieces:
        _refuse(f"{path}.first_move", f"it needs the mark +, but +{path[-1]} is another piece")
    for image in [piece.image] if isinstance(piece.image, str) else piece.image or ():
        if not re.fullmatch(re.escape(IMAGE_START) + "[A-Za-z0-9+/=]*", image):
            _refuse(f"{path}.image", "name an .svg file beside the style's own")
    _require_known(f"{path}.demotes_to", piece.demotes_to, style.pieces, "piece")
    for key in "promotes_to", "promotion_also_written", "transforms_to":
        for result in getattr(piece, key):
            _require_known(f"{path}.{key}", result, style.pieces, "piece")
            is_gain = style.royals != "one" and not piece.royal
            if style.pieces[result].royal != piece.royal and not is_gain:
                _refuse(f"{path}.{key}", f"{result} and this piece must both be royal, or neither")
    if len(set(piece.promotes_to)) < len(piece.promotes_to):
        _refuse(f"{path}.promotes_to", "a piece is listed twice; remove one")
    if path[-2] in "+-" and not piece.demotes_to and path[-1] not in style.pieces:
        _refuse(path, f"define {path[-1]} too, or say what it becomes when taken with demotes_to")
    glyphs = [piece.glyph] if isinstance(piece.glyph, str) else piece.glyph or ()
    for glyph in set(glyphs).difference(DRAWINGS):
        if not (glyph.isprintable() and 0 < len(glyph) <= _LONGEST_GLYPH):
            choices = f"1 to {_LONGEST_GLYPH} printable characters, or one of {', '.join(DRAWINGS)}"
            _refuse(f"{path}.glyph", f"give {choices}")
    for key in "may_not_face", "may_be_taken":
        if getattr(piece, key) and not piece.royal:
            _refuse(f"{path}.{key}", "only a royal piece has this rule; add royal = true")


def _check_starts(style: Style, is_whole: bool) -> None:
    hand = _read("hand", style.hand, starts.read_hand, "pieces in capitals, like K2R")
    held = [piece for piece, count in hand.items() for _ in range(min(count, 2))]
    _check_force(style, "hand", held)
    for key in style.actions.gate:
        _require_known("actions.gate", key, style.pieces, "piece")
    if held and not style.plays_from_hand:
        _refuse("hand", "these could never be played; add actions.drop = true")
    for piece in held:
        if (rule := style.rule_of(piece)) and rule.royal and not rule.drop_zone:
            _refuse(
                "hand", f"a royal piece is dropped only if it has a drop_zone; give {piece} one"
            )
    if style.army or not style.start:
        _check_army(style, "army", style.army, held, is_whole)
    if style.second_army is not None:
        _check_army(style, "second_army", style.second_army, held, is_whole)


def _check_named_starts(style: Style) -> None:
    if (style.shuffled or style.set_ups) and not style.army:
        _refuse("shuffled" if style.shuffled else "set_ups", "this needs an `army`, not a `start`")
    for name, text in style.set_ups.items():
        rank = _read(f"set_ups.{name}", text, starts.read_rank, "one rank, like RNBQKBNR")
        if Counter(rank) != Counter(starts.read_rank(style.army[0])):
            _refuse(f"set_ups.{name}", "give the pieces of the army's first rank, in another order")
    pieces = dict(Position.parse(starts.start_feen(style, style)).pieces()) if style.odds else {}
    for name, odds in style.odds.items():
        for square in odds.without:
            piece = pieces.get(Square.parse(square))
            if not piece or style.key_of(piece) == style.royal_key:
                _refuse(f"odds.{name}.without", f"no piece that could be given starts on {square}")


def _check_start(style: Style, sides: tuple[Side, ...]) -> None:
    try:
        position = starts.read_start(style)
    except CrossboardError as error:
        _refuse("start", f"{error.reason}; write a FEEN's board, and then any hands")
    ranks = position.layers[0]
    if len(position.layers) > 1 or {(len(rank), len(ranks)) for rank in ranks} != {style.board}:
        _refuse("start", "make it {}×{}, as `board` is".format(*style.board))
    pieces = [*(piece for _, piece in position.pieces()), *position.hands[0], *position.hands[1]]
    for side in sides:
        _check_force(style, "start", [piece for piece in pieces if piece.side == side])


def _check_army(
    style: Style, path: str, ranks: tuple[str, ...], held: list[Piece], is_whole: bool
) -> None:
    width, height = style.board
    if (
        not ranks
        or len(ranks) >= height
        or (is_whole and len(style.army_of(0)) + len(style.army_of(1)) > height)
    ):
        _refuse(path, f"give 1 to {height // 2} ranks, so that two armies fit on the board")
    pieces = list(held)
    for text in ranks:
        rank = _read(path, text, starts.read_rank, "one rank of capitals and numbers, like 1B5R1")
        if len(rank) != width:
            _refuse(path, f"{quote(text)} has {len(rank)} squares; make it {width}, as `board` is")
        pieces += filter(None, rank)
    _check_force(style, path, pieces)


def _read(path: str, text: str, read: Callable[[str], T], form: str) -> T:
    if re.search("[a-z/' ]", text):
        _refuse(path, f"write {quote(text)} as {form}")
    try:
        return read(text)
    except CrossboardError:
        _refuse(path, f"cannot read {quote(text)}; write it as in FEEN: {form}")


def _check_force(style: Style, path: str, pieces: list[Piece]) -> None:
    """What one side starts with."""
    keys = [style.key_of(piece) or piece.state + piece.letter for piece in pieces]
    for key in keys:
        _require_known(path, key, style.pieces, "piece")
    if style.royals == "one" and sum(style.pieces[key].royal for key in keys) > 1:
        _refuse(path, "an army has at most one royal piece, unless the key `royals` allows more")


def _require_known(path: str, name: str | None, known: Iterable[str], what: str) -> None:
    if name is not None and name not in known:
        choices = f"; use one of {', '.join(known)}" if known else f"; define the {what} first"
        _refuse(path, f"there is no {what} {quote(name)}{suggest(name, known) or choices}")


def _refuse(path: str, reason: str) -> NoReturn:
    raise StyleError(f"{path}: {reason}")
