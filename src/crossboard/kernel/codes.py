"""How the kernel writes squares, pieces and moves as integers.

The build makes each number here a C constant, so compiled modules name them as `codes.ROW`.
"""

from functools import cache

from crossboard.notation import SIDES, Piece, Square

# A square is a cell of a 32-wide grid. The walls around the board stop the longest leap, and the
# difference between two squares says how far apart they are, whatever the board's size.
ROW = 32
CORNER = 4 * ROW
CELLS = 24 * ROW
DELTAS = 1024
NO_DELTA = 512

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

# Hands follow the board in the same array: one cell counts one kind of piece for one holder.
HANDS = CELLS

# A move is: operator << OPERATOR | becomes << BECOMES | target << TARGET | origin.
# A drop has its piece in place of an origin.
FIELD = 1023
TARGET = 10
BECOMES = 20
OPERATOR = 30
STEP = 0
CAPTURE = 1
CASTLE = 2  # also any ~ that is not yet resolved
EN_PASSANT = 3
STRIKE = 4
DROP = 5
DROP_CAPTURE = 6
TRANSFORM = 7
PASS = 8
PROMOTES = 9  # no operator, but a bit beside theirs in the set that a style has
ONE_LONG = 1 << 40  # above a move that was just read is the length of its text

# In place of a move: why there is none.
UNREADABLE = -1
REFUSED = -2
BAD_PROMOTION = -3
AMBIGUOUS = -4

ANY = -1  # in place of a file or a rank that a text does not give

# What a piece is.
ROYAL = 1
MAY_NOT_FACE = 2
HAS_RIGHT = 4
PAWN = 8
DOUBLE_STEPS = 16
UNMOVED = 32
TAKES_EN_PASSANT = 64
JUST_PASSED = 128
FLEETING_MARK = 256
CASTLING_MARK = 512
ONE_PER_FILE = 1024
DROP_MAY_NOT_MATE = 2048
MAY_DECLINE = 4096
PROMOTES_ON_LEAVING = 8192
CASTLES_TWO_FILES = 16384
CASTLES_ONTO_ROOK = 32768

# What a gait can do, and what it asks.
MOVES = 1
CAPTURES = 2
PASSING = 4
STRIKES = 8
FACES = 16
ATTACKS = CAPTURES | STRIKES | FACES
HOPS = 32
LANDS_BEHIND = 64
LAME = 128
ZONED = 256
NEEDS_UNMOVED = 512
CONDITIONS = FACES | HOPS | LAME | ZONED | NEEDS_UNMOVED

# The census of a board is four counts in one integer, so that one addition keeps them all.
COUNT = 4095
MAJORS = 0
PAWNS = 12
ARMY = 24  # the first side's, then the second's
ARMY_WIDTH = 12

SQUARES = 256  # on the largest board, and so the room for one side's list of pieces

# A side's aim is counts in one integer too: for each of a few groups of directions, how many of its
# pieces would attack the other's royal piece if nothing stood in the way.
AIM_GROUPS = 7
AIM_WIDTH = 8

# The state keeps a frame for each ply: what `State._save` lists, and then the cells that changed.
FRAME = 16
CHANGES = 12

# The history keeps an entry for each position.
IDENTITY = 0
EARLIER = 1  # the last position before it in the same bucket, counted from 1
SEEN = 2
QUIET = 3
DEADLINE = 4
ENTRY = 5
BUCKETS = 4096

PART = 128  # how many moves a script keeps in one array; even, so that each starts with one side

_PREFIXES = {"-": MINUS, "+": PLUS, "": BARE}
_STATES = {bits: state for state, bits in _PREFIXES.items()}


def zeros(count: int) -> list[int]:
    """Stands in for a C array where the kernel is not compiled."""
    return [0] * count


def cell(file: int, rank: int) -> int:
    return CORNER + rank * ROW + file


@cache
def square_at(index: int) -> Square:
    rank, file = divmod(index - CORNER, ROW)
    return Square(file, rank)


def piece_code(piece: Piece) -> int:
    letter = ord(piece.letter) - ord("A") + 1
    if not 1 <= letter <= 26:
        raise ValueError(f"{piece.letter!r} is not a capital letter")
    marks = _PREFIXES[piece.state] | CARET * bool(piece.royal) | FOREIGN * bool(piece.foreign)
    return letter << LETTER | SECOND * (piece.side == "second") | marks


@cache
def piece_of(code: int) -> Piece:
    letter, side = chr(ord("A") - 1 + (code >> LETTER)), SIDES[bool(code & SECOND)]
    return Piece(letter, side, _STATES[code & PREFIX], bool(code & CARET), bool(code & FOREIGN))
