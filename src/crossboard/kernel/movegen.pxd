cimport cython

from crossboard.kernel cimport attacks, codes, goals, legality, make, moves, native
from crossboard.kernel.state cimport State
from crossboard.kernel.tables cimport Tables

@cython.final
cdef class Generator:
    cdef State state
    cdef long long marks[768]
    cdef long long listed[768]
    cdef long long reached[256]
    cdef unsigned long long occupied[12]
    cdef int threats[257]
    cdef int marked[257]
    cdef long long stamp, serial
    cdef Py_ssize_t threat_count, mark_count, end, capacity
    cdef long long[::1] buffer
    cdef readonly bint allow_pass
    cdef bint ran_out, tries_all, may_screen

    cdef void grow(self)
    cdef long long legal(self) noexcept nogil
    cdef long long captures(self) noexcept nogil
    cdef bint has_move(self) noexcept nogil
    cdef bint is_forced(self, int few) noexcept nogil
    @cython.locals(is_decisive=bint)
    cdef int mark(self) noexcept nogil
    cdef bint is_past_blocking(self) noexcept nogil
    cdef inline void _mark(self, int square) noexcept nogil
    @cython.locals(is_passing=bint, patterns=int)
    cdef inline bint _may_answer_check(self, int origin) noexcept nogil
    cdef bint play(self, long long move) noexcept nogil
    cdef bint _make(self, long long move) noexcept nogil
    cdef bint is_legal(self, long long move) noexcept nogil
    cdef long long perft(self, int depth) noexcept nogil
    @cython.locals(bits=cython.ulonglong)
    cdef void sort_army(self) noexcept nogil
    cdef inline long long _allowed(self, int wanted, int most) noexcept nogil
    cdef int _owed_instead(self, long long move) noexcept nogil
    cdef bint _owes_drop(self) noexcept nogil
    cdef bint _has_any(self, int wanted) noexcept nogil
    cdef long long _drops(self, int wanted, int most) noexcept nogil
    @cython.locals(may_pass=bint)
    cdef long long _generate(self, int wanted, int most) noexcept nogil
    @cython.locals(count=int, origin=int)
    cdef void _mark_threats(self) noexcept nogil
    @cython.locals(spare=int)
    cdef bint _mark_path(self, int pattern, int origin, int royal) noexcept nogil
    @cython.locals(is_exposed=bint)
    cdef bint _exposes(self, int origin, int target, int placed) noexcept nogil
    @cython.locals(may_pass=bint, is_passing=bint, is_calm=bint, start=Py_ssize_t, end=Py_ssize_t, pattern=Py_ssize_t, step=Py_ssize_t, target=Py_ssize_t, needed=Py_ssize_t)
    cdef inline void _add_piece_moves(self, State state, Tables tables, int origin, int wanted) noexcept nogil
    cdef Py_ssize_t _follow(self, int pattern, int origin, int wanted, bint is_passing, Py_ssize_t end) noexcept nogil
    cdef void _test_moves(self, int origin, Py_ssize_t start, Py_ssize_t end, bint is_calm) noexcept nogil
    cdef inline bint _is_open(self, int pattern, int flags, int origin, int target) noexcept nogil
    cdef inline void _add_arrivals(self, int operator, int origin, int target) noexcept nogil
    cdef void _add_castling(self, int king) noexcept nogil
    cdef inline void _add_moves_in_place(self, int target, int wanted) noexcept nogil
    cdef inline void _add_all_drops(self, int wanted, Py_ssize_t stop_past) noexcept nogil
    @cython.locals(may_place=bint, is_free=bint, fits=int, start=Py_ssize_t, end=Py_ssize_t)
    cdef void _add_drops(self, int piece, int wanted) noexcept nogil
    cdef void _add_drop(self, int operator, int piece, int target) noexcept nogil
    cdef void _add_promoting_steps(self, int origin, int becomes) noexcept nogil
    cdef inline void _add_if_safe(self, long long move, int origin, int target, int placed) noexcept nogil
    cdef void _add_if_legal(self, long long move) noexcept nogil
    cdef inline void _add(self, long long move) noexcept nogil
    cdef void _add_gatings(self, long long move) noexcept nogil
    cdef void _add_entries(self, int origin, int target) noexcept nogil
