cimport cython

from crossboard.kernel cimport native
from crossboard.kernel.native cimport Padded

@cython.locals(data=Padded, table=Padded, end=Py_ssize_t, is_usual=int)
cpdef Py_ssize_t next_unusual(bytes text, Py_ssize_t at, bytes starts) except -2
cdef bint _may_be_board(Padded data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef bint _follows_array(Padded data, Py_ssize_t at) noexcept
