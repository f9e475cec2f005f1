cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.state cimport State

cdef int _LARGEST

@cython.final
cdef class PlaneWriter:
    cdef readonly Py_ssize_t size
    cdef Py_ssize_t area, castling, en_passant, unmoved, checks, passes, count
    cdef Py_ssize_t halfmove_clock, repetitions, turn
    cdef bint mover_view
    cdef int[::1] squares, pieces, hands

    cpdef void write(self, Machine machine, int side, unsigned char[::1] out, Py_ssize_t at) noexcept
    cdef inline void _write_army(
        self, State state, int owner, int viewer, unsigned char[::1] out, Py_ssize_t at
    ) noexcept
    cdef inline void _write_hand(
        self, State state, int owner, int viewer, unsigned char[::1] out, Py_ssize_t at
    ) noexcept
    cdef inline void _fill(
        self, unsigned char[::1] out, Py_ssize_t at, Py_ssize_t plane, long long value
    ) noexcept
