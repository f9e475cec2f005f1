cimport cython

from crossboard.kernel cimport attacks, codes, feen, goals, legality, make, material, moves, native, pan
from crossboard.kernel.diagram cimport Diagram
from crossboard.kernel.history cimport History
from crossboard.kernel.movegen cimport Generator
from crossboard.kernel.state cimport State
from crossboard.kernel.text cimport Text

cdef int _LEGAL, _MOST_IDLE, _MOST_FORCED_MOVES
cdef list _idle

@cython.final
cdef class Machine:
    cdef readonly State state
    cdef Diagram setup
    cdef readonly Generator generator
    cdef readonly History history
    cdef Text text
    cdef int origins[257]
    cdef readonly long long first_halfmove_clock, misspelt, first_misspelt
    cdef public bint may_have_ended
    cdef readonly bint may_have_ended_before

    cdef bint start(self, Diagram setup, long long halfmove_clock, bint allow_pass) except -1
    cdef void resume_count(self, long long limit)
    cpdef void release(self)
    cpdef void copy_from(self, Machine other)
    @cython.locals(is_plain=bint)
    cpdef bint push(self, long long move) except -1
    cpdef long long pop(self)
    cdef bint play_written(self, long long written) except -1
    cdef long long _resolve(self, long long written) noexcept
    cdef inline int _check_log(self) except -1
    cdef Machine _scratch(self)
    cpdef long long fit(self, action)
    cdef long long legal(self, long long written)
    cdef list pinners(self, int square, int side)
    cpdef int fault_of(self, long long move) except -1
    cpdef int ending(self) except -1
    cpdef str try_move(self, long long move)
    cpdef list generate(self, int stage)
    cdef Machine generated(self, int stage)
    @cython.locals(found=list)
    cpdef list moves_to(self, int piece, int target)
    cpdef bint has_move(self) except -1
    cpdef bint may_be_over(self) except -1
    cpdef bint may_be_dead(self) except -1
    cpdef bint is_win_in_doubt(self, int side) except -1
    @cython.locals(is_forced=bint)
    cpdef bint is_forced(self) except -1
    cpdef long long perft(self, int depth)
    cpdef str feen(self)
    cdef int write_feen(self, Text text) except -1

cpdef Machine borrow()
