"""How the kernel writes squares and pieces as integers, and what its flags mean.

The build makes C constants of the numbers here, and inline functions of those on integers.
"""

from functools import cache

from crossboard.notation import SIDES, Piece, Square

# A square is a cell of a 32-wide grid. The walls around the board stop the longest leap, and the
# difference between two squares (a delta) says how far apart they are, whatever the board's size.
ROW = 32
CORNER = 4 * ROW
CELLS = 24 * ROW
DELTAS = 1024
NO_DELTA = 512
EXTENT = 16  # the most files or ranks
SQUARES = EXTENT * EXTENT

# A piece is its EPIN in ten bits: letter, side, prefix, ^ and '. In numerical order, pieces are
# in the order that a FEEN hand lists them.
WALL = 1
PIECES = 1024
LETTER = 5
SECOND = 16
PREFIX = 12
MINUS = 0
PLUS = 4
BARE = 8
CARET = 2
FOREIGN = 1
SUFFIX = CARET | FOREIGN
FIRST_SIDES_KINDS = 0x15_5555_5555_5555  # its bits among those of `kind_bit`
WIDE_ONE = 1  # In C a constant has 64 bits, but a bare 1 has 32.

# The rest of a position follows the board in `State.cells`, so that one log can undo any change.
SLOTS = CELLS  # by square: where ARMIES lists it
ARMIES = SLOTS + CELLS  # the squares of each side's pieces, in no order
ARMY_END = ARMIES + 2 * SQUARES  # this and the next six are by side
ROYAL_SQUARE = ARMY_END + 2  # 0 if the side has none; of several, one that is in check if any is
KING_HOME = ROYAL_SQUARE + 2  # where the setup has the king that castles
KING_MOVED = KING_HOME + 2
RIGHTS = KING_MOVED + 2  # a bit for the file of each rook that may castle
SETUP_RIGHTS = RIGHTS + 2
GATES = SETUP_RIGHTS + 2  # a bit for each file of the first rank on which a piece may enter
PASSES = GATES + 2  # how many in a row have led here; this and the next only with `rules`
FACING = PASSES + 1  # whether the royal pieces stand in bikjang
HANDS = FACING + 1  # by holder, then by piece: how many are held
OWN_SIDE = -1  # In place of a holder, this says that a piece's case tells who holds it.

# What a piece is.
ROYAL = 1
MAY_NOT_FACE = 2
ROOK_MARK = 4  # marked as one that may castle
PAWN = 8
DOUBLE_STEPS = 16
UNMOVED = 32
TAKES_EN_PASSANT = 64
JUST_PASSED = 128  # marked, in the setup, as one that may be taken en passant
ONE_PLY_MARK = 256
KING_MARK = 512
GATE_MARK = 1 << 23
MARKS = ONE_PLY_MARK | ROOK_MARK | KING_MARK | GATE_MARK  # those that play can make out of date
LIMITED_ON_FILE = 1024
DROP_MAY_NOT_MATE = 2048
MAY_DECLINE = 4096
PROMOTES_ON_LEAVING = 8192
CASTLES_TWO_FILES = 16384
CASTLES_ONTO_ROOK = 32768
CASTLES_TO_FILE = 1 << 16
CASTLES = CASTLES_TWO_FILES | CASTLES_ONTO_ROOK | CASTLES_TO_FILE
NEVER_TAKEN = 1 << 17  # royal, and so checked instead
SEEKS_GOAL = 1 << 18
PROMOTES_APART = 1 << 19  # in a turn of its own
LAST_PROMOTES_ANYWHERE = 1 << 20
PROMOTES_QUIETLY = 1 << 21
MINOR = 1 << 22  # it may be too little to mate with
LAST_NEVER_TAKEN = 1 << 24  # royal, and taken only while its side has another
RESETS_MOVE_LIMIT = 1 << 25
PASSES_UNPROMOTED = 1 << 26  # it does not promote as it takes en passant

# The rules that most styles lack. While `Tables.rules` is 0, none of their code is run.
EXPLODES = 1
MAY_NOT_CHECK = 2
LIMITS_PROMOTION = 4
DROPS_ROYAL = 8
MAY_LOSE_ROYAL = 16
SEVERAL_ROYALS = 1 << 17
DROPS_PROMOTED = 1 << 18
DROP_MAY_NOT_CHECK = 1 << 19
TRIES_EVERY_MOVE = 31 | 7 << 17  # with any of those, the marks do not tell which moves are legal
MUST_CAPTURE = 32
MUST_DROP = 64
COUNTS_CHECKS = 128
HAS_GOAL = 256
GOAL_MUST_BE_SAFE = 512
GOAL_MAY_BE_EQUALLED = 1024
WINS_BY_BARING = 2048
LOSES_WITH_A_KIND = 4096
WINS_WITH_A_KIND = 8192
HAS_BIKJANG = 16384
ENDS_ON_PASSES = 32768
WINS_WITH_NO_MOVE = 65536
DUPLE_CHECK = 1 << 20
HAS_GATES = 1 << 21
HAS_FIRST_MOVES = 1 << 22
RESETS_IF_IRREVERSIBLE = 1 << 23
KING_IS_NOT_ROYAL = 1 << 24
FEWER_PIECES_WIN = 1 << 25

# Which of those rules a move broke.
OWES_CAPTURE = 1
OWES_DROP = 2
GIVES_CHECK = 3
EXPLODES_OWN_ROYAL = 4
STAYS_IN_BIKJANG = 5
PROMOTES_PAST_LIMIT = 6
PROMOTES_WITH_ATTACK = 7
PROMOTES_IN_CHECK = 8

# How they ended a game: one of these causes, plus the side that won or DRAWN.
DRAWN = 2
WINNER = 3
ROYAL_LOST = 4
KIND_LOST = 8
BARED = 12
GOAL_REACHED = 16
CHECKS_GIVEN = 20
BIKJANG = 24
BOTH_PASSED = 28
REPEATED = 32  # this and the next three need the game's past
LOST_BY_REPEATING = 36
PERPETUAL_CHECK = 40
PERPETUAL_CHASE = 44

ALL_KINDS = -1  # In place of a vital kind, this stands for the whole army.
PIECES_TO_DECLARE = 10  # besides the royal one, in the enemy's camp

# What a move pattern can do, and what it asks.
MOVES = 1  # Half of this or of the next, rounded down, is the operator of such a move.
CAPTURES = 2
PASSING = 4  # takes en passant
STRIKES = 8  # captures without moving
FACES = 16  # attacks only a piece that may not face it
ATTACKS = CAPTURES | STRIKES | FACES
HOPS = 32
LANDS_BEHIND = 64
LAME = 128
ZONED = 256
NEEDS_UNMOVED = 512
SPARES = 1024  # some pieces may not be its screen or its prey
CONDITIONS = FACES | HOPS | LAME | ZONED | NEEDS_UNMOVED | SPARES

ALL = 1 << 30  # more moves than any position has

# Material is two 12-bit counts in one integer, so that one addition keeps both.
COUNT = 4095
MAJORS = 0  # pieces that are neither royal nor minor
PAWNS = 12

# So is the count of pieces that would attack a royal piece on an empty board: one byte for each
# group of directions. A move can give check only along a direction whose count is not zero.
DIRECTION_GROUPS = 7
GROUP_WIDTH = 8

# What `make` saves before a move, by its place in the undo log. The cells that change follow.
SAVED_FRAME = 0  # where the ply before starts
SAVED_KEY = 1
SAVED_HAND_KEY = 2
SAVED_PASSANT_KEY = 3
SAVED_PASSANT = 4
SAVED_MATERIAL = 5
SAVED_CHECKED = 6
SAVED_TAKEN = 7
SAVED_HALFMOVES = 8
SAVED_ATTACKERS = 9  # and 10
FRAME = 11
PLY_ROOM = FRAME + 6 * SQUARES  # enough for a move that takes every piece

_PREFIXES = {"-": MINUS, "+": PLUS, "": BARE}
_STATES = {bits: state for state, bits in _PREFIXES.items()}


def cell(file: int, rank: int) -> int:
    return CORNER + rank * ROW + file


def place(file: int, rank: int, height: int) -> int:
    """Where a diagram keeps a square. Its ranks are in the order of the text, from the last."""
    return (height - 1 - rank) * EXTENT + file


def file_of(square: int) -> int:
    return square % ROW


def rank_of(square: int) -> int:
    return (square - CORNER) // ROW


def forward(side: int) -> int:
    return -ROW if side else ROW


def side_of(piece: int) -> int:
    return piece >> 4 & 1


def kind_bit(piece: int) -> int:
    """There is one for each letter and side."""
    return WIDE_ONE << (piece >> 4)


def is_of(piece: int, side: int) -> bool:
    """False for an empty square and for a wall."""
    return piece > WALL and side_of(piece) == side


def with_prefix(piece: int, prefix: int) -> int:
    return piece & ~PREFIX | prefix


def with_side(piece: int, side: int) -> int:
    return piece & ~SECOND | side * SECOND


def army_start(side: int) -> int:
    return ARMIES + side * SQUARES


def hand_cell(holder: int, piece: int) -> int:
    return HANDS + holder * PIECES + piece


@cache
def square_at(index: int) -> Square:
    """Equal squares are mostly one object, which is the quickest to compare."""
    square = Square(file_of(index), rank_of(index))
    return Square.parse(str(square)) if square.rank >= 0 else square


@cache
def piece_code(piece: Piece) -> int:
    letter = ord(piece.letter) - ord("A") + 1
    if not 1 <= letter <= 26:
        raise ValueError(f"{piece.letter!r} is not a capital letter")
    marks = _PREFIXES[piece.state] | CARET * bool(piece.royal) | FOREIGN * bool(piece.foreign)
    return letter << LETTER | SECOND * (piece.side == "second") | marks


@cache
def piece_of(code: int) -> Piece:
    letter, side = chr(ord("A") - 1 + (code >> LETTER)), SIDES[side_of(code)]
    return Piece(letter, side, _STATES[code & PREFIX], bool(code & CARET), bool(code & FOREIGN))
