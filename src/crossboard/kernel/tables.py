"""Everything that the kernel knows about a pair of styles on one board, as flat arrays."""

from array import array


class Tables:
    """`rules/compiler.py` fills these in.

    A *list* is an index into `lists`, where its items run up to a 0. A *zone* is an offset into
    `zones`, where a square's cell is 1 inside the zone. A *pattern* is one direction of one way
    to move.
    """

    width: int
    height: int
    lists: "array[int]"
    zones: "array[int]"

    # By piece.
    flags: "array[int]"
    kind: "array[int]"  # the same for pieces that differ only in marks; 0 for unknown ones
    identity: "array[int]"  # the piece that it counts as in a key
    unmarked: "array[int]"  # the plainest spelling of what its notation calls it
    material: "array[int]"
    first_pattern: "array[int]"
    first_careful: "array[int]"  # those before it have no conditions, and do not overlap
    end_pattern: "array[int]"
    delta_base: "array[int]"  # add target - origin, for an index into the tables by delta
    after_move: "array[int]"
    in_hand: "array[int]"  # what its captor holds
    promotions: "array[int]"  # list
    spellings: "array[int]"  # list of what else it may be said to promote to
    promotion_zone: "array[int]"
    near_promotion: "array[int]"  # the zone from which one move may promote it
    mobile_zone: "array[int]"  # where it could still move
    drop_zone: "array[int]"
    transforms: "array[int]"  # list
    transform_zone: "array[int]"
    double_step_zone: "array[int]"
    double_steps: "array[int]"  # list of the steps that it may make twice
    never_hops: "array[int]"  # list of kinds
    never_takes: "array[int]"  # list of kinds
    first_move_lost_to: "array[int]"  # list of kinds
    file_limit: "array[int]"  # how many of its kind a drop may leave on a file
    promotion_limit: "array[int]"  # and a promotion, on the board; 0 for any number
    castling_files: "array[int]"  # where it lands: to the left, plus ROW times to the right
    points: "array[int]"
    chase_rank: "array[int]"  # 0 for a piece that may chase
    chase_zone: "array[int]"  # where it may not be chased

    # By kind of piece and delta.
    patterns_to: "array[int]"  # list of the patterns that lead that far on an empty board
    attack_groups: "array[int]"  # a 1 in the byte of each direction group that attacks that far
    bears_on_royal: "array[int]"  # 1 if it aims at a royal piece that far, or where that may go

    # By pattern.
    pattern_flags: "array[int]"
    pattern_step: "array[int]"
    pattern_reach: "array[int]"
    pattern_legs: "array[int]"  # list
    pattern_from: "array[int]"  # zone
    pattern_to: "array[int]"  # zone

    # By side.
    groups_through: "array[int]"  # and by delta from its target: the groups whose paths cross there
    ability_needed: "array[int]"  # and by what stands on a square: MOVES, CAPTURES or 0
    passing_steps: "array[int]"  # list
    droppable: "array[int]"  # list
    gated: "array[int]"  # list of those that may enter through a gate
    operators: "array[int]"  # a bit for each that the side's style has
    side_rules: "array[int]"
    royal: "array[int]"  # its royal piece, with no marks
    goal_zone: "array[int]"
    checks_to_win: "array[int]"
    vital_kinds: "array[int]"  # list of those whose last piece ends the game when it is lost
    vital_floor: "array[int]"  # how many may be left when it ends
    declaration_zone: "array[int]"  # 0 if the side cannot declare
    repetition_winner: "array[int]"  # when this side makes one; DRAWN in most games
    may_not_check_on: int  # a bit for each side that loses by a perpetual check
    may_not_chase_on: int
    has_hoppers: bool
    rules: int  # those of either side
    counts_points: bool
    second_half_points: int  # what the second side is given

    # When the game may have ended by itself; 0 for never.
    repetitions: int
    move_limit: int
    has_count: bool
    counts_from_zero: bool
    count_limit: int
    count_from: int  # if not 0, the count starts for a side with this many pieces, pawns or not
    count_rows: "array[int]"  # kind, how many, limit; then a 0
    minds_material: bool
