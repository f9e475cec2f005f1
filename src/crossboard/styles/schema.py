"""A style: one tradition's rules, as its TOML file gives them. docs/styles.md explains each key."""

from collections.abc import Iterator
from string import digits
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from crossboard.notation import Piece, Side, Square
from crossboard.styles import betza
from crossboard.styles.words import in_letters

MAX_EXTENT = 16
SHARED_LETTER = "U"
"""That of the games for which the alphabet has run out."""

Letter = Annotated[str, Meta(pattern=r"^[A-Z]\Z")]
PieceKey = Annotated[str, Meta(pattern=r"^[-+]?[A-Z]\Z")]
Words = Annotated[str, Meta(max_length=200, pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")]
Betza = Annotated[str, Meta(max_length=100)]
File = Annotated[str, Meta(pattern=r"^[a-p]\Z")]
SquareName = Annotated[str, Meta(pattern=r"^[a-p]([1-9]|1[0-6])\Z")]
StartName = Annotated[str, Meta(pattern=r"^[a-z][-a-z0-9]{0,39}\Z")]
Extent = Annotated[int, Meta(ge=1, le=MAX_EXTENT)]
Amount = Annotated[int, Meta(ge=1, le=100_000)]
Weight = Annotated[int, Meta(ge=-5000, le=5000)]
Edge = Annotated[int, Meta(ge=-MAX_EXTENT, le=MAX_EXTENT)] | Literal["middle", "past-middle"]
Art = Literal["chess", "makruk", "shogi", "xiangqi", "janggi", "sittuyin", "shatranj", "token"]

# These glyphs are names, for pieces that have no character of their own.
DRAWINGS = (
    "archbishop",
    "chancellor",
    "ferz",
    "alfil",
    "lancer",
    "archer",
    "kheshig",
    "yurt",
    "khan",
    "cannon",
    "guard",
    "hoplite",
)


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Zone(Section, frozen=True):
    """Ranks count from 1 at a side's own edge, or from -1 at the far one."""

    ranks: tuple[Edge, Edge] = (1, -1)
    middle_files: Extent | None = None
    diagonals: bool = False
    squares: tuple[SquareName, ...] | None = None
    shared: bool = False

    def points(self, side: int, width: int, height: int) -> frozenset[tuple[int, int]]:
        """The (file, rank) of each square, on the board in play."""
        middle = (height + 1) // 2
        named = {"middle": middle, "past-middle": middle + 1}
        near, far = (
            named[edge] if isinstance(edge, str) else edge + (height + 1) * (edge < 0)
            for edge in self.ranks
        )
        span = self.middle_files or width
        left = width // 2 - span // 2
        listed = {(at.file, at.rank + 1) for at in map(Square.parse, self.squares or ())}
        return frozenset(
            (file, height - rank if side and not self.shared else rank - 1)
            for rank in range(max(near, 1), min(far, height) + 1)
            for file in range(max(left, 0), min(left + span, width))
            if self.squares is None or (file, rank) in listed
            if not self.diagonals or file - left in (rank - near, far - rank)
        )


class OwnPromotion(Section, frozen=True):
    """Where a piece's promotion differs from its style's."""

    zone: str | None = None
    optional: bool | None = None
    on_leaving: bool | None = None


class PieceRule(Section, frozen=True):
    name: Words
    moves: Betza
    moves_in: dict[str, Betza] = {}
    stays_in: str | None = None
    royal: bool = False
    may_not_face: bool | Literal["files-and-ranks"] = False
    castles: bool = False
    pawn: bool = False
    double_step: str | None = None
    promotes_to: tuple[PieceKey, ...] = ()
    promotion_also_written: tuple[PieceKey, ...] = ()
    demotes_to: PieceKey | None = None
    captures_in_place: Betza = ""
    transforms_to: tuple[PieceKey, ...] = ()
    transforms_in: str | None = None
    drop_zone: str | None = None
    one_per_file: bool = False
    drop_may_mate: bool = True
    minor: Literal["leaper", "colour-bound", "straight"] | None = None
    points: Annotated[int, Meta(ge=0, le=1000)] = 1
    chase_rank: Amount | None = None
    chased_only_in: str | None = None
    also_written: tuple[Letter, ...] = ()
    san_letter: Letter | None = None
    # This is no Words, as msgspec 0.23 crashes on a union of a constrained string and a tuple.
    glyph: str | tuple[str, str] | None = None
    moves_within: dict[str, Betza] = {}
    may_be_taken: bool = False
    never_hops: tuple[PieceKey, ...] = ()
    never_takes: tuple[PieceKey, ...] = ()
    per_file: Extent | None = None
    drop_may_be_stuck: bool = False
    promotion: OwnPromotion = OwnPromotion()
    first_move: Betza = ""
    first_move_lost_to: tuple[PieceKey, ...] = ()
    castling_king: bool = False
    resets_move_limit: bool = False
    art: Art | None = None
    image: str | tuple[str, str] | None = None

    @property
    def file_limit(self) -> int:
        """How many of them a drop may leave on one file; 0 for any number."""
        return self.per_file or int(self.one_per_file)

    @property
    def is_rider(self) -> bool:
        return any(pattern.reach > 2 for pattern in betza.parse(self.moves))

    @property
    def is_soldier(self) -> bool:
        """Whether it is a pawn, or its like in a style that has none."""
        steps = {(pattern.step, pattern.reach) for pattern in betza.parse(self.moves)}
        return not self.royal and (self.pawn or steps <= {((0, 1), 1)})

    def patterns(self) -> Iterator[tuple[betza.MovePattern, str | None]]:
        """Each way that it moves, with the zone that it must start from, if there is one."""
        for zone, text in (None, self.moves), *self.moves_in.items():
            for pattern in betza.parse(text):
                yield pattern, zone
        for zone, text in self.moves_within.items():
            for pattern in betza.parse(text):
                yield replace(pattern, keeps_to_zone=True), zone

    def first_moves(self) -> tuple[betza.MovePattern, ...]:
        """All that it has only at first."""
        return self.double_steps() + betza.parse(self.first_move)

    def double_steps(self) -> tuple[betza.MovePattern, ...]:
        """Two steps straight ahead, or two diagonal ones for a piece that advances only so."""
        if not self.double_step:
            return ()
        steps = {each.step for each in betza.parse(self.moves) if each.moves}
        diagonal = tuple(each for each in betza.parse("fmnA") if each.legs[0] in steps)
        return diagonal if diagonal and (0, 1) not in steps else betza.parse("fmnD")


class Promotion(Section, frozen=True):
    zone: str | None = None
    optional: bool = False
    on_leaving: bool = False
    limits: dict[PieceKey, Amount] = {}
    own_turn: bool = False
    last_anywhere: bool = False
    may_attack: bool = True
    en_passant: bool = True


class Captures(Section, frozen=True):
    change_side: bool = False
    foreign_becomes: Letter | None = None
    compulsory: bool = False
    explode: bool = False


class Actions(Section, frozen=True):
    drop: bool = False
    drop_capture: bool = False
    pass_: bool = field(default=False, name="pass")
    must_drop: bool = False
    may_check: bool = True
    drop_may_check: bool = True
    drop_promoted: bool = False
    gate: tuple[Letter, ...] = ()


class Repetition(Section, frozen=True):
    claim: Annotated[int, Meta(ge=2, le=1000)] | None = None
    automatic: Annotated[int, Meta(ge=2, le=1000)] | None = None
    play_may_go_on: bool = False
    loser: Literal["repeater", "other", "first", "second"] | None = None


class MoveLimit(Section, frozen=True):
    claim: Amount | None = None
    automatic: Amount | None = None
    on_trust: bool = False
    irreversible: bool = False


class Counting(Section, frozen=True):
    board: Amount | None = None
    pieces: tuple[tuple[PieceKey, Amount, Amount], ...] = ()
    from_zero: bool = False
    from_pieces: Amount | None = None


class Goal(Section, frozen=True):
    zone: str
    pieces: tuple[PieceKey, ...]
    unattacked: bool = False
    second_may_equal: bool = False


class LosingAll(Section, frozen=True):
    pieces: tuple[PieceKey, ...] = ()
    result: Literal["loss", "win"] = "loss"
    but: Annotated[int, Meta(ge=0, le=1000)] = 0


class Points(Section, frozen=True):
    second_gets: Annotated[float, Meta(ge=0, le=1000, multiple_of=0.5)] = 0


Insufficient = Literal[
    "minor-pieces",
    "bare-kings",
    "bare-kings-if-mixed",
    "bare-generals",
    "opposite-bishops",
    "explosions",
]


class Endings(Section, frozen=True):
    stalemate: Literal["draw", "loss", "win"] = "draw"
    insufficient: Insufficient | None = None
    repetition: Repetition = Repetition()
    perpetual_check: bool = False
    perpetual_chase: bool = False
    move_limit: MoveLimit = MoveLimit()
    counting: Counting | None = None
    declaration: bool = False
    goal: Goal | None = None
    checks: Annotated[int, Meta(ge=1, le=1000)] | None = None
    bare_king: bool = False
    losing_all: LosingAll | None = None
    bikjang: bool = False
    two_passes: bool = False
    points: Points | None = None
    stalemate_by_count: bool = False
    back_and_forth: bool = False


class Odds(Section, frozen=True):
    without: Annotated[tuple[SquareName, ...], Meta(min_length=1)]
    turn: Side = "first"


class Style(Section, frozen=True, eq=False):
    """A style. Each is loaded once, so two styles are equal only if they are one object."""

    name: Annotated[str, Meta(pattern=r"^[a-z0-9][-_a-z0-9]{0,79}\Z")]
    letter: Letter
    board: tuple[Extent, Extent]
    army: tuple[Words, ...]
    pieces: dict[PieceKey, PieceRule]
    inherits: str | None = None
    second_army: tuple[Words, ...] | None = None
    other_letters: tuple[Letter, ...] = ()
    about: Words = ""
    sides: tuple[Words, Words] = ("first", "second")
    notation: Literal["san", "japanese", "wxf"] = "san"
    fen: Literal["chess", "makruk", "shogi", "xiangqi"] | None = None
    art: Art = "token"
    prefixes: Literal["kept", "lost-on-move", "promotion"] = "kept"
    castling: Literal["two-files", "to-file", "onto-rook"] | None = None
    zones: dict[str, Zone] = {}
    promotion: Promotion = Promotion()
    captures: Captures = Captures()
    actions: Actions = Actions()
    endings: Endings = Endings()
    castling_files: tuple[File, File] = ("c", "g")
    hand: Words = ""
    start: Annotated[str, Meta(max_length=2000)] | None = None
    pair: tuple[Words, Words] | None = None
    weights: dict[PieceKey, dict[str, tuple[Weight, Weight]]] = {}
    written: Words = field(default="", name="title")
    shuffled: bool = False
    set_ups: dict[StartName, Words] = {}
    odds: dict[StartName, Odds] = {}
    royals: Literal["one", "each", "last", "duple"] = "one"

    @property
    def title(self) -> str:
        """Its name as people write it."""
        return self.written or self.name.capitalize()

    @property
    def record_name(self) -> str:
        """PCN allows a name only letters, and then digits."""
        return self.name if self.name.rstrip(digits).isalpha() else in_letters(self.name)

    def key_of(self, piece: Piece) -> str | None:
        """Which of `pieces` this is, or None if the style has no such piece."""
        if piece.state + piece.letter in self.pieces:
            return piece.state + piece.letter
        if piece.state == "+" and self.prefixes == "promotion":
            return None
        if piece.letter in self.pieces:
            return piece.letter
        aliased = (key for key, rule in self.pieces.items() if piece.letter in rule.also_written)
        return next(aliased, None)

    def rule_of(self, piece: Piece) -> PieceRule | None:
        key = self.key_of(piece)
        return self.pieces[key] if key else None

    def promotion_of(self, rule: PieceRule) -> Promotion:
        own = {key: value for key, value in asdict(rule.promotion).items() if value is not None}
        return replace(self.promotion, **own) if own else self.promotion

    def is_castling_king(self, rule: PieceRule) -> bool:
        if not self.castling or not (rule.royal or rule.castling_king):
            return False
        return rule.castling_king or not any(each.castling_king for each in self.pieces.values())

    def side_name(self, side: Side) -> str:
        return self.sides[side == "second"]

    def army_of(self, side: int) -> tuple[str, ...]:
        return (self.second_army if side else None) or self.army

    @property
    def royal_key(self) -> str | None:
        return next((key for key, rule in self.pieces.items() if rule.royal), None)

    @property
    def drops(self) -> bool:
        return self.actions.drop or self.actions.drop_capture

    @property
    def plays_from_hand(self) -> bool:
        return self.drops or bool(self.actions.gate)

    def __repr__(self) -> str:
        return f"<Style {self.name}>"


def is_a_pair(first: Style, second: Style) -> bool:
    """Whether they are the two armies of one game, in its order."""
    return (first.name, second.name) in (first.pair, second.pair)
