cimport cython

from crossboard.kernel cimport attacks, codes
from crossboard.kernel.state cimport State
from crossboard.kernel.tables cimport Tables
from crossboard.search cimport units
from crossboard.search.control cimport Control
from crossboard.search.nnue cimport Accumulator
from crossboard.styles cimport terms

@cython.final
cdef class Evaluator:
    cdef State state
    cdef Tables tables
    cdef Accumulator accumulator
    cdef Py_ssize_t first_count
    cdef readonly Control control
    cdef object prepared
    cdef int soldiers[64]
    cdef int[2] army, officers, held, besiegers, soldier_count
    cdef int[1024] force, usual_mobility, classes, roles
    cdef int[1536] distances, closeness, shelter
    cdef int[64] roots
    cdef long long[::1] weights, placed
    cdef int[::1] nearness
    cdef float[::1] counts
    cdef long long first_force, early_force
    cdef readonly long long opening, scale
    cdef bint is_tracing, needs_mating_force, stalemate_draws

    @cython.locals(piece=int, square=int)
    cpdef prepare(self, evaluation_tables)
    cdef void trace(self, float[::1] counts, Py_ssize_t first) noexcept
    cpdef int evaluate(self) noexcept nogil
    cdef inline long long _term(self, Py_ssize_t piece, Py_ssize_t term, long long count) noexcept nogil
    cdef inline int _scale(self, int leader) noexcept nogil
    cdef long long _place(self, int piece, int square) noexcept nogil
    cdef inline int _rank(self, int square, int side) noexcept nogil
    cdef inline int _central(self, int place, int size) noexcept nogil
    @cython.locals(total=cython.longlong, seen=cython.ulonglong)
    cdef long long _army(self, int side) noexcept nogil
    @cython.locals(total=cython.longlong)
    cdef long long _hand(self, int side) noexcept nogil
    cdef inline int _control(self, int side, Py_ssize_t square) noexcept nogil
    @cython.locals(between=int)
    cdef long long _line(self, int piece, int origin, int royal) noexcept nogil
    @cython.locals(total=cython.longlong, is_threatened=bint, term=int, square=Py_ssize_t, piece=Py_ssize_t)
    cdef long long _relations(self, int side) noexcept nogil
    @cython.locals(total=cython.longlong)
    cdef inline long long _pawn(self, int piece, int square, int side) noexcept nogil
    cdef inline int _steps_of_royal(self, int side, int square) noexcept nogil
    @cython.locals(flights=int, weak=int, pressure=int, holes=int, around=int, times=int)
    cdef long long _royal(self, int side) noexcept nogil
    cdef int _cornered(self, int royal, int enemy) noexcept nogil
    @cython.locals(total=cython.longlong, last=int)
    cdef long long _safe_checks(self, int side) noexcept nogil
    @cython.locals(is_royal_alone=bint)
    cdef bint _checks_by_drop(self, int piece, int royal) noexcept nogil
