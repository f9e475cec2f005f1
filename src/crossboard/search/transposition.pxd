cimport cython

from crossboard.search cimport units

@cython.final
cdef class TranspositionTable:
    cdef unsigned long long[::1] words
    cdef long long mask, move
    cdef int age, score, evaluation, depth, bound

    @cython.locals(index=Py_ssize_t)
    cpdef void clear(self)
    @cython.locals(at=Py_ssize_t, data=cython.ulonglong, head=cython.ulonglong)
    cdef bint find(self, unsigned long long key, int ply) noexcept nogil
    @cython.locals(at=Py_ssize_t, data=cython.ulonglong)
    cdef void store(self, unsigned long long key, int ply, long long move, int score, int evaluation, int depth, int bound) noexcept nogil
    cdef inline bint _is_for(self, Py_ssize_t at, unsigned long long key) noexcept nogil
    @cython.locals(low=int)
    cdef inline int _use(self, Py_ssize_t at) noexcept nogil
    cdef inline int _moved(self, int score, int plies) noexcept nogil
