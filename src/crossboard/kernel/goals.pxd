from crossboard.kernel cimport attacks, codes, legality, make, moves
from crossboard.kernel.state cimport State

cpdef int ending(State state) noexcept nogil
cpdef int winner_of_a_draw(State state) noexcept nogil
cpdef int half_points(State state, int side) noexcept nogil
cpdef int lost_kind(State state, int side) noexcept nogil
cpdef int arrival(State state, int side) noexcept nogil
cdef bint _may_equal(State state) noexcept nogil
cdef bint _has_bared(State state, int side) noexcept nogil
cdef int _strength(State state, int side) noexcept nogil
cpdef int side_with_fewer(State state) noexcept nogil
