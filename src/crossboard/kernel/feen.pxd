cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.state cimport State

@cython.final
cdef class FeenWriter:
    cdef State state
    cdef bytearray buffer
    cdef Py_ssize_t length

    @cython.locals(rank=int, file=int, run=int, square=int, room=Py_ssize_t)
    cpdef str write(self, int first_letter, int second_letter)
    @cython.locals(
        index=int, slot=int, count=cython.longlong, order=cython.longlong, best=cython.longlong,
        last=cython.longlong,
    )
    cdef void _hand(self, int holder) noexcept
    cdef inline void _piece(self, int piece) noexcept
    cdef void _number(self, int number) noexcept
    cdef inline void _put(self, int character) noexcept
