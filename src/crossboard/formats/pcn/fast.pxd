cimport cython

from crossboard.referee.script cimport Script
from crossboard.kernel cimport codes
from crossboard.kernel cimport pan
from crossboard.kernel.codes cimport Padded

cdef int MAX_EXACT_DIGITS

cdef Py_ssize_t _past_blank(Padded data, Py_ssize_t index) noexcept
@cython.locals(character=int, depth=int, start=Py_ssize_t, index=Py_ssize_t)
cdef Py_ssize_t _find_moves(Padded data)
@cython.locals(start=Py_ssize_t, written=cython.longlong, digits=double, scale=double)
cdef Py_ssize_t _read_move(Padded data, Py_ssize_t index, Script script) except -1
@cython.locals(script=Script, start=Py_ssize_t, index=Py_ssize_t, data=Padded, kept=bytes)
cpdef tuple split_moves(bytes text)
