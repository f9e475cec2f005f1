cimport cython

from crossboard.kernel.native cimport Padded
from crossboard.kernel.tree cimport Tree

cdef int MAX_EXACT_DIGITS

cdef Py_ssize_t _past_blank(Padded data, Py_ssize_t index) noexcept
@cython.locals(depth=int)
cdef Py_ssize_t _find_moves(Padded data)
cdef Py_ssize_t _read_move(Padded data, Py_ssize_t index, Tree tree) except -1
@cython.locals(data=Padded, kept=bytes)
cpdef tuple split_moves(bytes text)
