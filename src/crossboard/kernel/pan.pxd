cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.codes cimport Padded

cdef dict _encoded, _spelt

@cython.locals(file=int, rank=int, more=int)
cdef int _square(Padded data, Py_ssize_t index) noexcept
@cython.locals(end=Py_ssize_t, letter=int, piece=int)
cdef int _piece(Padded data, Py_ssize_t index) noexcept
@cython.locals(
    index=Py_ssize_t, origin=int, target=int, sign=int, becomes=int, operator=cython.longlong,
)
cdef long long scan(Padded data, Py_ssize_t start) noexcept
cpdef long long encode(str text)
@cython.locals(ply=Py_ssize_t, move=cython.longlong, needed=int)
cpdef Py_ssize_t screen(list moves, Py_ssize_t start, int even, int odd) except -1
cpdef str spell(long long move)
