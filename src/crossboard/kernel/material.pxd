from crossboard.kernel cimport codes
from crossboard.kernel.state cimport State

cdef int _MOST_WITHOUT_A_ROYAL

cdef int majors(State state) noexcept nogil
cpdef bint may_be_too_little(State state, int side) noexcept nogil
cpdef bint is_pawn(State state, int square) noexcept nogil
cpdef bint may_be_locked(State state) noexcept nogil
cdef bint _is_held_up(State state, int pawn, int side) noexcept nogil
