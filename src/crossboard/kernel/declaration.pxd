cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.state cimport State

cpdef bint has_entered(State state, int side) noexcept nogil
@cython.locals(count=int, points=int, is_royal=bint)
cpdef (int, int) entered(State state, int side) noexcept nogil
cpdef int points_to_win(int side) noexcept nogil
cdef bint has_enough(State state, int side, int points_given) noexcept nogil
