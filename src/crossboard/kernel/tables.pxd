cimport cython

# Tables of a fixed size lie inside the object, which saves a load each time. Python code that
# reads one gets a copy, so those that it looks up often are views.
@cython.final
cdef class Tables:
    cdef public int width, height, repetitions, move_limit, count_limit, count_from, rules, second_half_points
    cdef public bint minds_material, has_hoppers, has_count, counts_from_zero, counts_points
    cdef public int[1024] flags, kind, identity, unmarked, first_pattern, first_careful, end_pattern, delta_base
    cdef public int[1024] after_move, promotions, spellings, promotion_zone, near_promotion
    cdef public int[1024] transforms, transform_zone, double_step_zone, double_steps
    cdef public int[1024] never_hops, never_takes, first_move_lost_to, file_limit, promotion_limit
    cdef public int[1024] castling_files, points, chase_rank, chase_zone
    cdef public int[2] passing_steps, droppable, gated, operators
    cdef public int[2] side_rules, royal, goal_zone, checks_to_win, vital_kinds, vital_floor
    cdef public int[2] declaration_zone, repetition_winner
    cdef public int may_not_check_on, may_not_chase_on
    cdef public unsigned char[2048] ability_needed
    cdef public long long[2048] groups_through
    cdef public long long[1024] material
    cdef public int[::1] lists, patterns_to, in_hand, mobile_zone, drop_zone, count_rows
    cdef public int[::1] pattern_flags, pattern_step, pattern_reach, pattern_legs
    cdef public int[::1] pattern_from, pattern_to
    cdef public unsigned char[::1] zones, bears_on_royal
    cdef public long long[::1] attack_groups
