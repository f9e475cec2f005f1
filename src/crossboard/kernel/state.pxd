cimport cython

from crossboard.kernel cimport codes, native
from crossboard.kernel.tables cimport Tables

@cython.final
cdef class State:
    cdef readonly Tables tables
    cdef int letters[2]
    cdef int cells[4112]
    cdef short held[2048]
    cdef readonly long long attackers[2]
    cdef readonly int side, passant, passed, taken
    cdef int fault
    cdef readonly long long ply, halfmove_clock, material
    cdef readonly bint checked, overflowed
    cdef unsigned long long board_key, hand_key, passant_key
    cdef unsigned long long[::1] log
    cdef Py_ssize_t held_kinds, frame, top

    cdef void clear(self, Tables tables) noexcept
    cpdef void copy_from(self, State other) noexcept
    cdef void copy_log_from(self, State other)
    @cython.locals(log=cython.ulonglong[::1])
    cpdef void reserve(self, Py_ssize_t plies)
    cpdef unsigned long long key(self) noexcept nogil
    @cython.locals(lost_all=bint)
    cpdef int shown_at(self, int square) noexcept
    cpdef list army(self, int side)
    cdef list squares(self, int sides, int like)
    @cython.locals(piece=int)
    cpdef dict hand(self, int holder)
    @cython.locals(count=int)
    cpdef int droppable(self, int side, int kind) noexcept nogil
    cpdef int royal_square(self, int side)
    cpdef int checks_given(self, int side) noexcept nogil
    @cython.locals(count=int)
    cdef int count_of(self, int side, int kind) noexcept nogil
    @cython.locals(count=int)
    cdef int count_named(self, int side, int piece) noexcept nogil
    cdef bint has_lost_royal(self, int side) noexcept nogil
    @cython.locals(count=int)
    cdef int royals_in_hand(self, int side) noexcept nogil
    cpdef int castling_landing(self, int king, int step) noexcept nogil
    cpdef bint has_gate(self, int square) noexcept nogil
    cpdef int king_home(self, int side) noexcept nogil
    cdef bint has_other_royal(self, int side, int square) noexcept nogil
    cpdef bint has_right(self, int square) noexcept nogil
