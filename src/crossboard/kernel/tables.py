"""Everything that the kernel knows about a pair of styles on one board, as flat arrays."""

from array import array


class Tables:
    """`rules/compiler.py` fills these in.

    A *list* is an index into `lists`, where its items run up to a 0. A *zone* is an offset into
    `zones`, where a square's cell is 1 inside the zone. A *gait* is one direction of one way to
    move.
    """

    width: int
    height: int
    lists: "array[int]"
    zones: "array[int]"

    # By piece.
    flags: "array[int]"
    kind: "array[int]"  # the same for pieces that differ only in marks; 0 for unknown ones
    gaits: "array[int]"  # list
    ways: "array[int]"  # add target - origin, and `way_lists` has the gaits that go there
    after_move: "array[int]"
    in_hand: "array[int]"  # what its captor holds
    promotions: "array[int]"  # list
    spellings: "array[int]"  # list of what else it may be said to promote to
    promotion_zone: "array[int]"
    living_zone: "array[int]"  # where it could still move
    drop_zone: "array[int]"
    transforms: "array[int]"  # list
    transform_zone: "array[int]"
    piece_key: "array[int]"
    census: "array[int]"

    square_key: "array[int]"
    way_lists: "array[int]"
    aims: "array[int]"  # beside `way_lists`: what the piece adds to its side's aim at that target

    # By gait.
    gait_flags: "array[int]"
    gait_step: "array[int]"
    gait_reach: "array[int]"
    gait_legs: "array[int]"  # list
    gait_from: "array[int]"  # zone
    gait_to: "array[int]"  # zone

    # By side.
    bearings: "array[int]"  # and by a square's offset: mask of the aims that it can start or block
    passing_steps: "array[int]"  # list
    operators: "array[int]"  # a bit for each that the side's style has

    # When the game may have ended by itself; 0 for never.
    repetitions: int
    move_limit: int
    count_limit: int
    count_rows: "array[int]"  # kind, how many, limit; then a 0
    minds_material: bool
