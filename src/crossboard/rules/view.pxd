cimport cython

from crossboard.kernel cimport attacks, codes, pan
from crossboard.kernel cimport machine as machines
from crossboard.rules cimport actions

@cython.no_gc
cdef class BoardView:
    cdef readonly machines.Machine machine
    cdef readonly object setup, styles, width, height
    cdef readonly long long first_move_number
    cdef bint is_released, numbers_plies

    cpdef void release(self)
    cdef long long _move_number(self) noexcept
    cpdef list legal_moves(self)
