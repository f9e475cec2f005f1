cimport cython

from crossboard.record.clock cimport Clock
from crossboard.kernel cimport codes
from crossboard.kernel cimport pan
from crossboard.kernel.machine cimport Machine

cdef int MAX_PLIES

@cython.final
cdef class _Part:
    cdef long long written[128]
    cdef double seconds[128]
    cdef Py_ssize_t length

@cython.final
cdef class Script:
    cdef list parts
    cdef _Part last
    cdef readonly int length
    cdef readonly object played_from
    cdef readonly str position

    @cython.locals(operator=cython.longlong)
    cdef bint add(self, long long written, double seconds) except -1
    cdef void _add_part(self)
    @cython.locals(index=Py_ssize_t, part=_Part, moves=list)
    cpdef list unpack(self)
    @cython.locals(ply=int, part=_Part)
    cpdef void set_seconds(self, list seconds)
    cpdef bint is_in_time(self, Clock mover, Clock waiter) except -1
    @cython.locals(index=Py_ssize_t, part=_Part)
    cdef bint _charge(self, Clock clock, Py_ssize_t first) except -1
    @cython.locals(ply=int, part=_Part, clock=Clock, seconds=double)
    cpdef int time_by_readings(self, list readings, Clock mover, Clock waiter) except -1
    @cython.locals(index=Py_ssize_t, part=_Part)
    cdef bint plays_on(self, Machine machine) except -1

@cython.locals(script=Script)
cpdef Script pack(list moves)
@cython.locals(script=Script, ply=Py_ssize_t, move=cython.longlong)
cpdef Script transcribe(Machine machine, object played_from)
