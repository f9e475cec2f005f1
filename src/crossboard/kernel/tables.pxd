cimport cython

# Tables of a fixed size lie inside the object, which saves a load each time. Python code that
# reads one gets a copy, so those that it looks up often are views.
@cython.final
cdef class Tables:
    cdef public int width, height, repetitions, move_limit, count_limit
    cdef public bint minds_material
    cdef public int[1024] flags, kind, gaits, ways, after_move, promotions, spellings
    cdef public int[1024] promotion_zone, transforms, transform_zone
    cdef public int[2] passing_steps
    cdef public long long[2048] bearings
    cdef public long long[1024] piece_key, census
    cdef public long long[768] square_key
    cdef public int[::1] lists, zones, way_lists, in_hand, living_zone, drop_zone
    cdef public int[::1] gait_flags, gait_step, gait_reach, gait_legs, gait_from, gait_to
    cdef public int[::1] operators, count_rows
    cdef public long long[::1] aims
