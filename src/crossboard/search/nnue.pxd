cimport cython

from crossboard.kernel cimport codes, native
from crossboard.kernel.state cimport State
from crossboard.kernel.tables cimport Tables
from crossboard.search cimport layers, units

@cython.final
cdef class Accumulator:
    cdef State state
    cdef Tables tables
    cdef int sums[512]
    cdef int seen[4108]
    cdef int rows[8192]
    cdef int changed[1280]
    cdef int held[1024]
    cdef int[2048] blocks, outputs
    cdef int[2] royals, first_rows
    cdef bytes memory
    cdef const signed char* weights
    cdef int[::1] nearness
    cdef int count, width, held_count
    cdef bint mirrors

    cdef void _watch(self, int side, int piece) noexcept
    @cython.locals(total=cython.longlong)
    cdef long long judge(self) noexcept nogil
    @cython.locals(changes=int, is_afresh=bint)
    cdef void _update(self) noexcept nogil
    cdef void list_all(self, int view) noexcept nogil
    cdef inline void _list(self, int view, int cell, int before, int after) noexcept nogil
    @cython.locals(file=int, rank=int, files=int, ranks=int, lean=int)
    cdef inline void _list_piece(self, int view, int square, int piece, int inversion) noexcept nogil
    cdef inline void _add(self, int row) noexcept nogil
