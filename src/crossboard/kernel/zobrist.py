"""The number that stands for each feature of a position. A position's key combines them.

Users store keys, so no number here may ever change, nor the codes that it is made from. Each is
worked out and not looked up, so none depends on a pairing's tables. The build makes these inline.
"""

Key = int

MASK = 0xFFFF_FFFF_FFFF_FFFF
GAMMA = 0x9E37_79B9_7F4A_7C15
FIRST_FACTOR = 0xBF58_476D_1CE4_E5B9
SECOND_FACTOR = 0x94D0_49BB_1331_11EB


def splitmix64(number: Key) -> Key:
    """The generator's output at this index, from the seed 0."""
    number = number * GAMMA & MASK
    number = (number ^ number >> 30) * FIRST_FACTOR & MASK
    number = (number ^ number >> 27) * SECOND_FACTOR & MASK
    return number ^ number >> 31


def piece_on(identity: int, square: int) -> Key:
    return splitmix64(identity << 10 | square)


def piece_in_hand(identity: int) -> Key:
    return splitmix64(1 << 20 | identity)


def castling_right(rook: int) -> Key:
    return splitmix64(2 << 20 | rook)


def en_passant(pawn: int) -> Key:
    return splitmix64(3 << 20 | pawn)


def second_to_move() -> Key:
    return splitmix64(4 << 20)


def board_size(width: int, height: int) -> Key:
    return splitmix64(5 << 20 | width << 10 | height)


def check_given(side: int) -> Key:
    return splitmix64(6 << 20 | side)


def gate(square: int) -> Key:
    return splitmix64(7 << 20 | square)
