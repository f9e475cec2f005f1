cimport cython

from crossboard.kernel cimport attacks, codes, moves, pan
from crossboard.kernel cimport machine as machines

@cython.final
cdef class BaseBoard:
    cdef readonly machines.Machine machine
    cdef readonly object setup, styles, width, height, first_move_number

    cpdef void release(self)
