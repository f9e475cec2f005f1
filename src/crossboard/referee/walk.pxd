cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.rules cimport actions
from crossboard.rules.board cimport BaseBoard

@cython.final
cdef class Walk:
    cdef object board
    cdef BaseBoard ruled
    cdef Tree tree
    cdef list waiting
    cdef int stop, event
    cdef bint variations_last, is_known_legal
    cdef readonly int node, head
    cdef readonly long long move
    cdef readonly bint is_playable
    cdef readonly object error

    cpdef int step(self) except -1
    cpdef void skip_variations(self) noexcept
    cdef int _take_up(self) except -1
    cdef int _go_on(self) except -1
    cdef int _visit(self, int node) except -1
    cdef int _leave(self) noexcept
    @cython.locals(is_stopped=bint)
    cdef int _judge(self) except -1
    cpdef int play(self) except -1
    cdef int _pop(self) except -1
    cdef Py_ssize_t _plies(self) except -1
