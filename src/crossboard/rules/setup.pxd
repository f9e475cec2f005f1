cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel cimport machine as machines
from crossboard.kernel.diagram cimport Diagram
from crossboard.kernel.tables cimport Tables

@cython.final
@cython.no_gc
cdef class Setup:
    cdef Diagram diagram
    cdef readonly Tables tables
    cdef readonly object pairing, styles, size
    cdef readonly int width, height
    cdef readonly bint numbers_plies, has_foreign_pieces
    cdef dict sides
    cdef object _position

    cdef int _take(self, Diagram diagram, first, second) except -1
    cdef int start(self, machines.Machine machine, long long halfmove_clock, bint allow_pass) except -1
    cdef int drop_idle_marks(self) except -1
    cpdef str feen(self)
    cdef int side_number(self, name) except -1

@cython.locals(setup=Setup)
cdef Setup untried(Diagram diagram, first, second)
cdef _style_in(Diagram diagram, int side, name)
