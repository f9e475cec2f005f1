cimport cython

from crossboard.kernel cimport codes, native
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.tree cimport Visitor
from crossboard.kernel.state cimport State

cdef int _NAMES, _ANY_NUMBER

@cython.final
cdef class Target:
    cdef bytes names, least, most
    cdef unsigned long long key
    cdef bint has_key, counts_material, only_loses
    cdef int side, last_ply, placed_end
    cdef int[::1] placed
    cdef int[2] fewest_pieces, fewest_pawns, pawn

    cdef bint holds(self, State state) except -1
    @cython.locals(counts=int[128], name=int, side=int, slot=int, index=int, is_own=bint)
    cdef bint _has_material(self, State state) except -1
    cdef bint is_in_reach(self, State state) except -1
    @cython.locals(pawn=int, pawns=int, rearmost=int, slot=int, index=int, is_missing=bint)
    cdef bint _side_can_reach(self, State state, int side) except -1

cdef int _advance(int square, int side) noexcept

cdef class PositionMatcher(Visitor):
    cdef list steps
    cdef public Py_ssize_t step
    cdef readonly bint is_found

    cpdef bint visit(self, Machine machine, double seconds) except -1
    @cython.locals(target=Target)
    cdef bint _any_holds(self, State state) except -1
    @cython.locals(target=Target)
    cdef bint _any_in_reach(self, State state) except -1

cdef class Keys(Visitor):
    cdef object memory
    cdef unsigned long long[::1] room
    cdef Py_ssize_t count, most

    cpdef bint visit(self, Machine machine, double seconds) except -1
