cimport cython

from crossboard.kernel cimport codes, native
from crossboard.kernel.diagram cimport Diagram

@cython.final
cdef class Rights:
    cdef int[1024] home_ranks, asides, home_files, marks, keeps_a_right
    cdef int[2] pawn_ranks, king_rank, king

    @cython.locals(field=str, found=int)
    cdef int mark(self, Diagram diagram, list fields) except -1
    @cython.locals(is_home=int)
    cdef void _mark_pawns(self, Diagram diagram, int side, int own_rank) noexcept
    @cython.locals(files=int[2])
    cdef int _mark_castlers(self, Diagram diagram, str castling) except -1
    @cython.locals(side=int, king=int, rooks=int, rook=int, step=int)
    cdef (int, int) _castlers(self, Diagram diagram, Py_UCS4 flag) noexcept
    @cython.locals(file=int, rank=int, ahead=int, home=int, found=int)
    cdef int _mark_passer(self, Diagram diagram, str square) except -1
    cdef bint is_shuffled(self, Diagram diagram, str castling) except -1
    cdef bint grants_all(self, Diagram diagram, str castling) except -1

cdef int _own_rank(int rank, int side, int height) noexcept
cdef bint _is_count(str field) except -1
