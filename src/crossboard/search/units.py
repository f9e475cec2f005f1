"""The numbers that the search's modules share. The build makes C constants of them."""

# A score is in hundredths of a pawn, for the side to move.
WON = 30_000  # less the plies to the end of the game
SURELY_WON = 29_000
RULED = 20_000  # a declaration, or a repetition that would win if it went on
MOST_POINTS = 15_000
NO_SCORE = 32_000

MAX_PLY = 120
MAX_DEPTH = 100
MOVE_ROOM = 65_536  # for the moves of all the plies of a line

# What a stored score says of the true one.
AT_LEAST = 1
AT_MOST = 2
EXACT = 3

# The ranks by which moves are ordered.
WINNING = 1 << 24  # a capture that loses is as far below 0
KILLER = 1 << 20
MOST_MERIT = 1 << 13
MERITS = 1 << 18  # how many are kept

# The evaluation counts in 64ths, and keeps a weight's two stages in one integer.
ONE = 64
OPENING = 1 << 32

# What a piece is to the evaluation.
SOLDIER = 1  # a pawn, or its like in a style that has none
CONFINED = 2
COUNTS_AT_HOME = 4  # where pieces are dropped, a game is late once they have left their own half

# A square's control is a count of attackers, and above it a bit for each class of them by value.
ATTACKERS = 255
CHEAPEST = 256


def is_decisive(score: int) -> bool:
    return score > MOST_POINTS or score < -MOST_POINTS
