"""The numbers that the search's modules share. The build makes C constants of them."""

# A score is in hundredths of a pawn, for the side to move.
WON = 30_000  # less the plies to the end of the game
SURELY_WON = 29_000
RULED = 20_000  # a declaration, or a repetition that would win if it went on
MOST_POINTS = 15_000
NO_SCORE = 32_000

MAX_PLY = 120
MAX_DEPTH = 100
EXCLUDED = -9  # In place of the first move's extension, this says that it is left out.
MOVE_ROOM = 65_536  # for the moves of all the plies of a line

# What a stored score says of the true one.
AT_LEAST = 1
AT_MOST = 2
EXACT = 3

# The ranks by which moves are ordered.
WINNING = 1 << 24  # a capture that loses is as far below 0
KILLER = 1 << 20
MOST_MERIT = 1 << 13
SAFETY = 3000
MERITS = 1 << 18  # how many are kept
LIKENESSES = 1 << 13  # how many corrections are kept of each sort
SCATTER = 40_507  # This spreads the pairs of moves over a table. In C it has 64 bits.
ARRIVALS = 769  # a prime above every square's number

# The evaluation counts in 64ths, and keeps a weight's two stages in one integer.
ONE = 64
OPENING = 1 << 32

# What a piece is to the evaluation.
SOLDIER = 1  # a pawn, or its like in a style that has none
CONFINED = 2
COUNTS_AT_HOME = 4  # where pieces are dropped, a game is late once they have left their own half

# A square's control has a half for each side: a count of attackers, a bit for each class of them
# by value, and one for a piece that stands there.
SIDE = 16
ATTACKERS = 255
CHEAPEST = 256
STANDS = 1 << 13
EMPTY = 1 << 14  # only in the first side's half

# The numbers of a ray, after its first square.
LAST = 1
STEP = 2
ATTACK = 3  # This is added to the control of each square,
CLASS = 4  # and this is set in it.
BARRED = 5  # A move to a square does not count if its control has any of these bits.
CONDITION = 6  # LAME, HOPS, or CONDITIONS for any other
LEG = 7  # or the pattern, if the condition is another
RAY = 8

# The search for a mate.
ENDLESS = (1 << 24) - 1  # the proof number of what is shown to be false
ANY_LENGTH = 127
REPEATING = 64  # This is added to the proof number of a position that has been seen before.
BUCKET = 8  # the entries of the table in which a position may be
HAND_GUARDS = 0x4081_0204_0810_2040  # the top bit of each seven
HAND_ROOM = (HAND_GUARDS >> 1) - (HAND_GUARDS >> 6)  # 31 of each kind

# A network's block of rows for a piece. The first go by where it stands from the royal piece.
NEAR = 4  # Any more files or ranks count as this many.
HELD = (2 * NEAR + 1) ** 2  # a row for each one in hand
MOST_HELD = 18
TO_GOAL = HELD + MOST_HELD  # by its nearness to its goal
PLACED = TO_GOAL + 13  # by its square
MOST_ROWS = 8192  # that one view adds or takes away at once
MOST_WIDTH = 256  # of a row
LANES = 32  # A row's width is a multiple of this.
FULL = 256  # A sum counts for no more than this.


def is_decisive(score: int) -> bool:
    return score > MOST_POINTS or score < -MOST_POINTS
