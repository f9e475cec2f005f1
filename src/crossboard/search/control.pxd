cimport cython

from crossboard.kernel cimport attacks, codes, native
from crossboard.kernel.state cimport State
from crossboard.kernel.tables cimport Tables
from crossboard.search cimport units

@cython.final
cdef class Control:
    cdef State state
    cdef Tables tables
    cdef int[768] squares
    cdef short[768] moves, hits
    cdef short[256] order
    cdef long long[256] checks
    cdef int[1024] classes
    cdef tuple memory
    cdef int* rays
    cdef int* first_rays
    cdef const signed char* aims
    cdef Py_ssize_t check_count
    cdef unsigned long long key

    @cython.locals(piece=int, origin=int, delta=int, is_check=bint)
    cdef prepare(self, evaluation_tables)
    cdef inline bint _is_on_board(self, int square) noexcept
    @cython.locals(target=int, attack=int)
    cdef _add_rays(self, rays, int pattern, int piece, int origin)
    @cython.locals(first=Py_ssize_t, last=Py_ssize_t, count=Py_ssize_t, is_cheapest=Py_ssize_t)
    cdef void survey(self) noexcept nogil
    @cython.locals(moves=int, target=Py_ssize_t, ray=Py_ssize_t, end=Py_ssize_t, aims=Py_ssize_t)
    cdef inline void _mark(self, Py_ssize_t origin) noexcept nogil
    cdef inline Py_ssize_t _first_target(self, Py_ssize_t ray, Py_ssize_t origin) noexcept nogil
