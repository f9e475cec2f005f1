cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.tables cimport Tables

cdef int STRAYED, HAND_KEY

@cython.final
cdef class State:
    cdef readonly Tables tables
    cdef int cells[2816]
    cdef int held[2048]
    cdef int armies[512]
    cdef int slots[768]
    cdef int army_ends[2]
    cdef long long aims[2]
    cdef int royal[2]
    cdef int rights[2]
    cdef int first_rights[2]
    cdef readonly int held_kinds, side, passant, moved, taken
    cdef readonly Py_ssize_t ply
    cdef readonly bint checked
    cdef long long key
    cdef readonly long long census
    cdef long long[::1] trail
    cdef Py_ssize_t capacity, change

    @cython.locals(index=int, slot=int, side=int)
    cpdef void copy_position(self, State other)
    cpdef int piece_at(self, int square)
    @cython.locals(piece=int, flags=int, side=int)
    cpdef int shown_at(self, int square) noexcept
    @cython.locals(flags=int, king=int)
    cdef bint has_right(self, int square) noexcept
    @cython.locals(first=cython.longlong, second=cython.longlong)
    cpdef long long identity(self) noexcept
    cpdef long long move_at(self, Py_ssize_t ply)

    @cython.locals(index=int, gait=int, flags=int, step=int, square=int)
    cdef bint reaches(self, int piece, int origin, int target, int ability) noexcept
    @cython.locals(flags=int, step=int, square=int, screen=int, index=int)
    cdef bint meets_conditions(self, int gait, int piece, int origin, int target) noexcept
    @cython.locals(index=Py_ssize_t, origin=int, piece=int)
    cdef bint attacked(self, int square, int side, int ability) noexcept
    @cython.locals(centre=int, affected=cython.longlong)
    cdef inline bint _is_newly_checked(self, int side, int origin, int target) noexcept
    cdef inline long long _aim(self, Py_ssize_t piece, Py_ssize_t origin, Py_ssize_t target) noexcept
    @cython.locals(index=Py_ssize_t, origin=int, aim=cython.longlong)
    cdef void _take_aim(self, int side) noexcept
    cpdef bint in_check(self, int side) noexcept
    @cython.locals(king=int, piece=int, square=int, step=int, safe=bint)
    cdef bint safe_passage(self, int target) noexcept

    @cython.locals(
        operator=int, origin=int, target=int, side=int, enemy=int, piece=int, placed=int,
        royal=int, exposed=bint,
    )
    cpdef bint play(self, long long move) except -1
    @cython.locals(side=int, piece=int, file=int, rook=int, partner=int, step=int)
    cdef int _play_unusual(self, int operator, int origin, int target, int becomes) noexcept
    @cython.locals(before=int)
    cdef inline void _set(self, int square, int piece) noexcept
    cdef inline void _shift(self, int origin, int target, int placed) noexcept
    @cython.locals(side=int)
    cdef inline void _weigh(self, int square, int piece, int sign) noexcept
    @cython.locals(side=int, last=int)
    cdef inline void _place(self, int square, int piece) noexcept
    @cython.locals(before=cython.longlong)
    cdef void _log(self, int index) noexcept
    @cython.locals(slot=int, index=int)
    cdef void _hold(self, int holder, int piece, int count) noexcept
    cdef void _take(self, int square) noexcept
    cdef void _lose_right(self, int square) noexcept
    @cython.locals(frame=Py_ssize_t)
    cdef inline int _save(self, long long move) except -1
    cdef void _grow(self)
    @cython.locals(frame=Py_ssize_t, index=Py_ssize_t, change=cython.longlong)
    cpdef void undo(self) noexcept
    @cython.locals(victim=int)
    cdef bint may_take_passing(self, int piece, int origin, int target) noexcept
    @cython.locals(target=int, index=int, origin=int, piece=int, move=cython.longlong)
    cdef bint _can_be_taken_passing(self) except -1
