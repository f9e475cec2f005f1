cimport cython

from crossboard.kernel cimport codes, native, zobrist
from crossboard.kernel.movegen cimport Generator
from crossboard.kernel.state cimport State
from crossboard.search cimport units
from crossboard.search.stack cimport SearchStack
from crossboard.search.ordering cimport Ordering
from crossboard.search.transposition cimport TranspositionTable

@cython.final
cdef class Prover:
    cdef SearchStack stack
    cdef Ordering ordering
    cdef TranspositionTable table
    cdef State state
    cdef Generator generator
    cdef public bint checks_only

    cpdef bint mates_with(self, long long move, int left)
    @cython.locals(needs_check=bint, has_royal=bint, is_proved=bint)
    cdef bint _wins_with(self, long long move, int left) noexcept nogil
    @cython.locals(is_lost=bint)
    cdef bint _loses(self, int left) noexcept nogil
    @cython.locals(is_timeless=bint, is_proved=bint)
    cdef bint _wins(self, int left) noexcept nogil
