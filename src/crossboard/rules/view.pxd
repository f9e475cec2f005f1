cimport cython

from crossboard.kernel cimport attacks, codes, moves, native, pan
from crossboard.kernel cimport machine as machines
from crossboard.rules cimport actions
from crossboard.rules.setup cimport Setup

cdef object SIDES, piece_code, piece_of
cdef int _LEGAL
cdef dict _CELLS
cdef list _SQUARES

@cython.no_gc
cdef class BoardView:
    cdef readonly machines.Machine machine
    cdef readonly Setup setup
    cdef readonly object styles, size, width, height
    cdef readonly long long first_move_number
    cdef bint is_released

    cdef int _start(
        self, Setup setup, long long halfmove_clock, long long move_number, bint allow_pass,
        long long limit,
    ) except -1
    cdef int _borrow(self, Setup setup, long long move_number) except -1
    cpdef void release(self)
    cdef long long _move_number(self) noexcept
    cdef list past(self)
    cdef shown_at(self, int cell)
    cdef unmarked_at(self, int cell)
    cpdef dict pieces(self, kind=*, int sides=*)
    cdef royal_of(self, int side)
    cdef list attackers(self, int cell, int sides)
    cdef list checkers(self)
    cdef list attacked_by(self, int cell)
    cdef list pinners(self, int cell, int side)
    cpdef list legal_moves(self)
    cpdef list moves_to(self, target, piece)
    @cython.locals(cell=int)
    cdef int known_cell(self, square) except -1
    @cython.locals(cell=int)
    cdef int _cell(self, square) except -1

cdef list _squares(list cells)
