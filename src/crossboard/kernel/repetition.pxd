cimport cython

from crossboard.kernel cimport attacks, codes, goals, make, moves
from crossboard.kernel.history cimport History
from crossboard.kernel.movegen cimport Generator
from crossboard.kernel.state cimport State

@cython.final
cdef class Arbiter:
    cdef State state
    cdef Generator generator
    cdef History history
    cdef int victims[512]
    cdef int victim_counts[2]

    cpdef int ruling(self, int plies) noexcept nogil
    @cython.locals(taken_back=int, guilty=int)
    cdef int _offence(self, int plies) noexcept nogil
    cdef void _list_victims(self, int side, bint may_be_guilty) noexcept nogil
    @cython.locals(kept=int)
    cdef int _keep_chased(self, int mover, long long move) noexcept nogil
    cdef void _follow_back(self, int side, long long move) noexcept nogil
    cdef bint _threatens_anew(self, long long move, int victim) noexcept nogil
    cdef bint _was_chase(self, long long move, int origin, int victim) noexcept nogil
    @cython.locals(is_protected=bint)
    cdef bint _is_chase(self, int origin, int target) noexcept nogil
    cdef bint _could_take(self, int origin, int target, bint ignores_check) noexcept nogil
    cdef bint _may_take(self, int origin, int target) noexcept nogil
