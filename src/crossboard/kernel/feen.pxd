cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.state cimport State

@cython.final
cdef class FeenWriter:
    cdef bytearray buffer
    cdef Py_ssize_t length

    cdef str write(self, State state)
    cdef void _hand(self, State state, int holder) noexcept
    cdef inline void _piece(self, int piece) noexcept
    cdef void _number(self, int number) noexcept
    cdef inline void _put(self, int character) noexcept
