cimport cython
from libc.stdint cimport int64_t

from crossboard.kernel cimport attacks, codes, moves, pan
from crossboard.kernel cimport machine as machines
from crossboard.kernel.tree cimport Tree, Visitor
from crossboard.rules cimport actions
from crossboard.rules.view cimport BoardView

@cython.final
@cython.no_gc
cdef class BaseBoard(BoardView):
    cdef (int, int, int) pieces_in(self, long long move)
    cdef long long fit(self, action)
    cdef int64_t fit_node(self, Tree tree, int node, bint is_known_legal) except -1
    cpdef play_main_line(self, Tree tree, Py_ssize_t stop, Visitor visitor=*)
    cpdef long long _move(self, action)
