cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel cimport pan
from crossboard.kernel.feen cimport FeenWriter
from crossboard.kernel.history cimport History
from crossboard.kernel.mover cimport Mover
from crossboard.kernel.state cimport State

@cython.final
cdef class Machine:
    cdef readonly State state
    cdef readonly Mover mover
    cdef readonly History history
    cdef FeenWriter writer
    cdef int first_letter, second_letter
    cdef public bint alarm
    cdef bint was_alarmed
    cdef readonly Py_ssize_t misspelt, first_misspelt

    cpdef void start(self, Machine setup, long long quiet, bint allow_pass)
    cpdef bint push(self, long long move) except -1
    @cython.locals(move=cython.longlong)
    cpdef long long pop(self)
    @cython.locals(ply=Py_ssize_t)
    cpdef Py_ssize_t replay(self, list moves, Py_ssize_t stop, bint heed_alarm) except -1
    @cython.locals(move=cython.longlong, operator=cython.longlong)
    cdef bint play_written(self, long long written) except -1
    cpdef bint may_be_over(self) except -1
    cpdef str feen(self)
