cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.state cimport State

cdef bint reaches(State state, int piece, int origin, int target, int ability) noexcept nogil
cdef bint meets_conditions(State state, int pattern, int piece, int origin, int target) noexcept nogil
cdef bint is_attacked(State state, int square, int side, int ability) noexcept nogil
cpdef bint in_check(State state, int side) noexcept nogil
cdef bint _attacks(State state, int origin, int target, int ability) noexcept nogil
cdef list attackers(State state, int target, int sides)
cdef list attacked_by(State state, int origin)
cdef list pinners(State state, int square, int side)
cdef bint takes_en_passant(State state, int piece, int origin, int target) noexcept nogil
cdef bint _is_among(State state, int index, int piece) noexcept nogil
cdef bint ignores_attacks(State state, int royal, int square) noexcept nogil
cdef bint are_facing(State state) noexcept nogil
cdef bint attacks_any(State state, int origin) noexcept nogil
cdef int passed_by(State state, int square) noexcept nogil
cdef bint is_listed(State state, int index, int item) noexcept nogil
@cython.locals(is_in_check=bint)
cdef bint _has_first_move(State state, int piece) noexcept nogil
@cython.locals(royals=int, attacked=int, found=int, is_duple=bint)
cdef int checked_royal(State state, int side) noexcept nogil
