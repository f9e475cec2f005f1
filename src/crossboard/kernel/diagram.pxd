cimport cython

from crossboard.kernel cimport codes, native
from crossboard.kernel.native cimport Padded
from crossboard.kernel.state cimport State
from crossboard.kernel.tables cimport Tables

cdef int MAX_HELD

@cython.final
@cython.no_gc
cdef class Diagram:
    cdef Tables tables
    cdef dict hands
    cdef short grid[256]
    cdef long long kinds[4]
    cdef int width, height, side
    cdef int letters[2]

    cdef int copy_from(self, State state) except -1
    @cython.locals(fields=list, hands=str, turn=str)
    cdef bint read_feen(self, str text) except -1
    @cython.locals(data=Padded, index=Py_ssize_t, file=int)
    cdef bint read_ranks(self, str text, bint is_fen) except -1
    @cython.locals(data=Padded, index=Py_ssize_t, count=int)
    cdef bint read_hand(self, str text, int holder) except -1
    @cython.locals(before=int)
    cdef bint hold(self, int holder, int piece, int count) except -1
    @cython.locals(is_on=bint)
    cdef int piece_at(self, int file, int rank) noexcept
    cdef void put(self, int file, int rank, int piece) noexcept
    cdef inline void _note(self, int piece) noexcept

cdef (int, Py_ssize_t) scan_piece(Padded data, Py_ssize_t index) noexcept
cdef (int, Py_ssize_t) _number(Padded data, Py_ssize_t index) noexcept
