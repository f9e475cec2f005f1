cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.state cimport State

@cython.final
cdef class History:
    cdef State state
    cdef int latest[4096]
    cdef long long[::1] entries
    cdef Py_ssize_t length, capacity
    cdef readonly long long seen, quiet, deadline

    @cython.locals(index=Py_ssize_t)
    cpdef void restart(self, long long quiet)
    @cython.locals(changed=bint)
    cpdef bint advance(self, long long move) except -1
    @cython.locals(identity=cython.longlong, entry=Py_ssize_t, earlier=Py_ssize_t, bucket=int)
    cdef inline int _append(self) except -1
    cdef void _grow(self)
    @cython.locals(entry=Py_ssize_t)
    cpdef void retreat(self)
    cpdef bint may_be_over(self) noexcept
    cdef bint _past_a_limit(self) noexcept
    cdef int _army(self, int side) noexcept
    @cython.locals(side=int, total=int, left=int)
    cdef void _count(self, bint changed) noexcept
    @cython.locals(row=int, found=int, rank=int, file=int, piece=int)
    cdef int _limit_against(self, int side) noexcept
