"""Reading a FEN or an SFEN straight into the kernel's diagram, in each tradition's dialect."""

import re
from contextlib import suppress
from typing import NoReturn

from crossboard.errors import NotationError, quote
from crossboard.kernel import codes
from crossboard.kernel.codes import piece_code
from crossboard.kernel.diagram import Diagram
from crossboard.limits import MAX_DIGITS, read_number
from crossboard.movetext.fen import checks
from crossboard.movetext.fen.chess import Rights
from crossboard.movetext.fen.fields import parts, refuse_negative_counters, split_pocket
from crossboard.notation import Piece, Position
from crossboard.rules import setup as setups
from crossboard.styles import registry
from crossboard.styles.schema import MAX_EXTENT, Style

CHESS960 = "chess960"
_LARGEST_COUNTER = 10**9
_FROM_XIANGQI = {"K": "G", "B": "E", "N": "H", "S": "P"}


class Dialect:
    """`spellings` has the FEEN's piece for each of the FEN's."""

    def __init__(self, style: Style | str, second: Style | str | None) -> None:
        """The `second` side's style counts only where the two make a game of two armies."""
        if second is None:
            self.first, self.second = registry.game_named(style)
        else:
            self.first, other = registry.get_style(style), registry.get_style(second)
            self.second = other if registry.game_of(self.first, other) else self.first
        if self.first.fen is None:
            raise NotationError(f"{self.first.name} has no FEN; give a FEEN")
        self.tradition = self.first.fen
        self.letters = [ord(self.first.letter), ord(self.second.letter.lower())]
        self.rights = Rights(self.first, self.second)
        rules = [*self.first.pieces.values(), *self.second.pieces.values()]
        self.has_rights = bool([r for r in rules if r.first_move or r.castles or r.double_step])
        self.counts_checks = bool(self.first.endings.checks or self.second.endings.checks)
        self.spellings = list(range(codes.PIECES))
        for piece in range(1 << codes.LETTER, 27 << codes.LETTER):
            letter = chr(ord("@") + (piece >> codes.LETTER))
            style = self.second if codes.side_of(piece) else self.first
            if (
                self.tradition == "xiangqi"
                and letter in _FROM_XIANGQI
                and letter not in style.pieces
            ):
                self.spellings[piece] += ord(_FROM_XIANGQI[letter]) - ord(letter) << codes.LETTER
            elif self.tradition == "makruk" and "+P" in self.first.pieces:
                promoted = codes.with_side(piece_code(Piece.parse("+P")), codes.side_of(piece))
                self.spellings[piece] = piece if piece & codes.BARE else promoted


_dialect = registry.cached(Dialect)


class Fen:
    """A `setup`, with what the text says besides. `limit` is that of makruk's running count."""

    setup: setups.Setup

    def _read(
        self, fields: list[str], style: Style | str | None, second: Style | str | None
    ) -> None:
        if not fields:
            raise NotationError("it is empty")
        diagram, pocket = _read_placement(fields[0])
        if pocket is not None:
            _read_pocket(diagram, pocket)
        if style:
            dialect = _dialect(style, second)
        else:
            dialect = _dialect(_guess_style(diagram, fields, pocket is not None), None)
        diagram.letters[0], diagram.letters[1] = dialect.letters[0], dialect.letters[1]
        diagram.side = _turn(fields[1]) if len(fields) > 1 else 0
        rest = fields[2:]
        self.halfmove_clock = self.move_number = self.limit = 0
        self._read_counters(rest, dialect.tradition)
        if dialect.tradition == "chess":
            dialect.rights.mark(diagram, rest)
        elif dialect.tradition != "shogi":
            for place in range(diagram.height * codes.EXTENT):
                diagram.grid[place] = dialect.spellings[diagram.grid[place]]
            held, diagram.hands = diagram.hands, {}
            for at, count in held.items():
                piece = (at - codes.HANDS) % codes.PIECES
                diagram.hold(codes.side_of(piece), dialect.spellings[piece], count)
            if dialect.has_rights:
                dialect.rights.mark(diagram, rest)
        elif pocket is not None:  # In Fairy-Stockfish's FEN, w is sente and moves count in pairs.
            self.move_number = 2 * max(_number(rest[len(rest) - 1]) if rest else 1, 1)
            self.halfmove_clock, self.move_number = 0, self.move_number - 1 + diagram.side
        else:
            diagram.side ^= len(fields) > 1
            self.halfmove_clock, self.move_number = 0, self.halfmove_clock
            if rest and _number(rest[0]) < 0:
                _read_pocket(diagram, rest[0])
        self.move_number = min(self.move_number or 1, _LARGEST_COUNTER)
        if dialect.counts_checks:
            for side, trophy, count in checks.trophies(rest, (dialect.first, dialect.second)):
                diagram.hold(side, piece_code(trophy), count)
        self.setup = setups.untried(diagram, dialect.first, dialect.second)
        if diagram.kinds[codes.MINUS]:
            self.setup.drop_idle_marks()

    def _read_counters(self, rest: list[str], tradition: str) -> None:
        # As in Fairy-Stockfish, makruk's en passant field holds the limit of a running count.
        found = -2 if len(rest) > 3 and tradition == "makruk" else 0
        for field in rest:
            number = _number(field)
            if number < 0 and len(field) > 1 and field[0] == "-":
                refuse_negative_counters([field])
            if found == -1:
                self.limit = max(number, 0)
            elif found == 0 and number >= 0:
                self.halfmove_clock = number
            elif found == 1 and number >= 0:
                self.move_number = number
            found += found < 0 or number >= 0


def is_feen(text: str) -> bool:
    """Whether the text is meant as a FEEN, well-formed or not."""
    return _is_feen(_fields(text))


def read_fen(text: str, style: Style | str | None, second: Style | str | None) -> Fen | None:
    """None for a FEEN. Unless it is given, the style is told by the board's shape and letters."""
    fields = _fields(text)
    if _is_feen(fields):
        return None
    fen = Fen.__new__(Fen)
    try:
        fen._read(_fields(parts(text)[0]) if _may_go_on(fields) else fields, style, second)
    except NotationError as error:
        subject = f"{quote(text, 100)} is not a FEEN, FEN or SFEN"
        raise NotationError(error.reason, "bad-feen").about(subject) from None
    return fen


def _fields(text: str) -> list[str]:
    fields = text.split(None, 13)
    return fields[1:] if len(fields) > 1 and fields[0] == "sfen" else fields


def _is_feen(fields: list[str]) -> bool:
    """Its hands or its turn have a /."""
    for index in range(1, min(len(fields), 3)):
        field = fields[index]
        for character in field:
            if character == "/":
                return True
    return False


def _may_go_on(fields: list[str]) -> bool:
    """False if nothing can follow the FEN's own fields, such as EPD's operations or moves."""
    for index in range(2, len(fields)):
        field, letters = fields[index], 0
        for character in field:
            letters += index > 2 and character > "9"
            if character in ';".' or letters > 1:
                return True
    return False


def _read_placement(field: str) -> tuple[Diagram, str | None]:
    diagram = Diagram()
    if diagram.read_ranks(field, True) and not (diagram.width == 8 and diagram.height == 9):
        return diagram, None
    placement, pocket = split_pocket(field)
    diagram = Diagram()
    if not diagram.read_ranks(placement, True):
        _refuse_placement(placement)
    return diagram, pocket


def _refuse_placement(placement: str) -> NoReturn:
    position = Position.parse(re.sub("([A-Za-z])~", r"-\1", placement) + " / A/a")
    if len(position.layers) == 1 and len(set(map(len, position.layers[0]))) == 1:
        raise NotationError(f"its board is larger than {MAX_EXTENT}×{MAX_EXTENT}")
    lengths = list(map(len, position.layers[0]))
    usual = max(lengths, key=lengths.count)
    rank = next((rank for rank, length in enumerate(lengths) if length != usual), None)
    if rank is None:
        raise NotationError("it has an empty rank")
    raise NotationError(f"rank {rank + 1} has {lengths[rank]} squares, and the others have {usual}")


def _read_pocket(diagram: Diagram, pocket: str) -> None:
    if pocket != "-" and not diagram.read_hand(pocket.strip("-"), codes.OWN_SIDE):
        with suppress(NotationError):
            Position.parse(f"1 {pocket.strip('-')}/ A/a")  # A hand may be past the limit.
        raise NotationError(f"cannot read the pieces in hand, {quote(pocket)}")


def _turn(field: str) -> int:
    if len(field) != 1 or field[0] not in "wrbWRB":
        raise NotationError(f"the side to move is w or b, not {quote(field)}")
    return field[0] in "bB"


def _number(field: str) -> int:
    """-1 if it is none."""
    number = 0
    for character in field:
        if not "0" <= character <= "9":
            return -1
        number = min(10 * number + ord(character) - ord("0"), _LARGEST_COUNTER)
    if len(field) > MAX_DIGITS:
        read_number(field)  # It words the refusal.
    return number


def _kinds(letters: str) -> int:
    return sum([codes.kind_bit(piece_code(Piece.parse(letter))) for letter in letters])


_FERZ, _KHON, _MET, _WESTERN = _kinds("Ff"), _kinds("Ss"), _kinds("Mm"), _kinds("QBqb")
_ORDA = _kinds("Hahly")
_BY_SIZE = {(9, 10): "xiangqi", (9, 9): "shogi", (5, 5): "minishogi", (10, 8): "capablanca"}


def _guess_style(diagram: Diagram, fields: list[str], has_pocket: bool) -> str:
    if diagram.width != 8 or diagram.height != 8:
        name = _BY_SIZE.get((diagram.width, diagram.height))
        if name is None:
            size = f"{diagram.width}×{diagram.height}"
            raise NotationError(f"no built-in style with a FEN has a {size} board")
        return name
    kinds = diagram.kinds[0] | diagram.kinds[1] | diagram.kinds[2] | diagram.kinds[3]
    castling = fields[2] if len(fields) > 2 else ""
    has_count = len(fields) == 6 and _number(fields[3]) > 9 and castling == "-"
    is_burmese = kinds & _FERZ != 0 or (has_pocket and (kinds & _KHON != 0 or has_count))
    if is_burmese and not kinds & (_MET | _WESTERN):
        return "sittuyin"
    if kinds & (_MET | _KHON) or (has_count and not kinds & _WESTERN):
        return "makruk"
    if kinds & _ORDA:
        return "orda"
    is_shuffled = castling != "-" and _rights(CHESS960).is_shuffled(diagram, castling)
    if has_pocket or (diagram.kinds[codes.MINUS] and "~" in fields[0]):
        needs_any_files = is_shuffled and not _rights("chess").grants_all(diagram, castling)
        return "crazyhouse960" if needs_any_files else "crazyhouse"
    for index in range(2, len(fields)):
        field = fields[index]
        if len(field) > 2 and "+" in field and checks.is_field(field):
            return "threecheck"
    return CHESS960 if is_shuffled else "chess"


def _rights(style: str) -> Rights:
    dialect = _dialect(style, None)
    return dialect.rights
