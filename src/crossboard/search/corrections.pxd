cimport cython

from crossboard.kernel cimport codes, zobrist
from crossboard.kernel.state cimport State
from crossboard.search cimport units
from crossboard.search.ordering cimport Ordering

@cython.final
cdef class Corrections:
    cdef Ordering ordering
    cdef State state
    cdef short[::1] errors
    cdef long long[::1] keys
    cdef long long[128] sums

    @cython.locals(number=Py_ssize_t, way=Py_ssize_t, at=Py_ssize_t)
    cdef prepare(self, evaluation_tables)
    @cython.locals(keys=cython.longlong, total=int)
    cdef int find(self, int ply) noexcept nogil
    cdef void learn(self, int ply, int amount) noexcept nogil
    cdef inline Py_ssize_t _place(self, int ply, int way) noexcept nogil
