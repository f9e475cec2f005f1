cimport cython

from crossboard.kernel cimport codes, declaration, goals, make, material, moves, zobrist
from crossboard.kernel.history cimport History
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.movegen cimport Generator
from crossboard.kernel.repetition cimport Arbiter
from crossboard.kernel.state cimport State
from crossboard.search cimport units

@cython.final
cdef class SearchStack:
    cdef readonly Machine machine
    cdef readonly State state
    cdef Generator generator
    cdef History history
    cdef Arbiter arbiter
    cdef unsigned long long dead_keys[256]
    cdef int last_null[128]
    cdef int[2] stalemates, points_given
    cdef readonly int ply
    cdef readonly long long nodes
    cdef long long next_poll, move_limit, repetitions
    cdef readonly bint is_stopped
    cdef bint is_root_dead
    cdef object poll, pairing
    cdef readonly object error

    cpdef start(self, board, poll)
    cpdef bint play(self, long long move) noexcept nogil
    cpdef void undo(self) noexcept nogil
    cdef bint play_null(self) noexcept nogil
    cdef void undo_null(self) noexcept nogil
    cdef bint is_after_null(self) noexcept nogil
    cdef bint is_full(self) noexcept nogil
    cdef void _ask(self) noexcept with gil
    cpdef void stop(self) noexcept
    cdef int ending(self) noexcept nogil
    @cython.locals(left=cython.longlong)
    cdef int plies_left(self) noexcept nogil
    cdef int without_moves(self) noexcept nogil
    @cython.locals(is_due=bint, is_offender=bint)
    cdef int repetition(self) noexcept nogil
    cdef bint may_declare(self, int side) noexcept nogil
    cdef int declared(self) noexcept nogil
    @cython.locals(key=cython.ulonglong)
    cdef bint _is_dead(self) noexcept nogil
    cdef bint _ask_if_dead(self) noexcept with gil
    cdef inline int _won_by(self, int winner, int score) noexcept nogil
