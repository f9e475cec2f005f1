cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.state cimport State

cdef int FIRST_ONLY

@cython.final
cdef class Mover:
    cdef State state
    cdef int origins[256]
    cdef public bint allow_pass

    @cython.locals(
        operator=cython.longlong, origin=int, target=int, becomes=int, piece=int, side=int,
        zone=int,
    )
    cpdef long long resolve(self, long long written)
    @cython.locals(victim=int)
    cdef long long _operator(self, int piece, int origin, int target) noexcept
    @cython.locals(index=int)
    cdef int _promotion(self, int piece, int origin, int target, int written) noexcept
    @cython.locals(zone=int)
    cdef bint _may_promote(self, int piece, int origin, int target) noexcept
    cdef bint _may_decline(self, int piece, int target) noexcept
    cdef int _among(self, int index, int written) noexcept
    @cython.locals(step=int, rook=int, landing=int, square=int, low=int, high=int)
    cdef bint _may_castle(self, int origin, int target) noexcept
    @cython.locals(square=int, rank=int, other=int)
    cdef bint _may_drop(self, long long operator, int piece, int target) noexcept
    cdef bint _is_prey(self, int piece) noexcept
    cdef bint _has(self, long long operator) noexcept
    @cython.locals(operator=cython.longlong, taken=int)
    cpdef bint play(self, long long move) except -1
    cpdef bint is_legal(self, long long move) except -1
    @cython.locals(found=cython.longlong, move=cython.longlong, index=int, origin=int)
    cpdef long long find(self, int piece, int target, int file, int rank, int becomes)
    @cython.locals(count=Py_ssize_t, kind=int, ways=Py_ssize_t, side=int, index=Py_ssize_t, origin=int)
    cdef int _look_back(self, int piece, int target) noexcept
    cpdef bint has_move(self) except -1
    @cython.locals(total=cython.longlong, rank=int, file=int, square=int, piece=int)
    cpdef long long search(self, int depth, list found)
    @cython.locals(
        total=cython.longlong, index=int, gait=int, piece=int, step=int, target=int, left=int,
        screens=int, other=int, operator=cython.longlong,
    )
    cdef long long _search_piece(self, int origin, int depth, list found)
    @cython.locals(index=int, gait=int)
    cdef int _first_gait(self, int piece, int origin, int target) noexcept
    @cython.locals(total=cython.longlong, index=int, piece=int, move=cython.longlong)
    cdef long long _search_arrivals(
        self, long long operator, int origin, int target, int depth, list found
    )
    @cython.locals(
        total=cython.longlong, index=int, piece=int, slot=int, operator=cython.longlong,
        move=cython.longlong,
    )
    cdef long long _search_in_place(self, int target, int depth, list found)
    @cython.locals(total=cython.longlong)
    cdef long long _try(self, long long move, int depth, list found)
