cimport cython

from crossboard.kernel cimport codes, moves, pan
from crossboard.kernel.native cimport Padded
from crossboard.kernel.machine cimport Machine

cdef int MAX_PLIES

@cython.final
cdef class _Part:
    cdef long long written[128]
    cdef double seconds[128]

cdef class Visitor:
    cpdef bint visit(self, Machine machine, double seconds) except -1

@cython.final
cdef class PackedMoves:
    cdef list parts
    cdef readonly int length
    cdef readonly object played_from
    cdef readonly str position

    cdef Py_ssize_t add_pan(self, Padded data, Py_ssize_t start) except -1
    cdef inline bint _add(self, long long written) except -1
    cdef inline _Part _part(self, int ply)
    cpdef double seconds_at(self, int ply)
    cpdef void set_seconds(self, int ply, double seconds)
    cpdef list unpack(self)
    cpdef Py_ssize_t play(self, Machine machine, Visitor visitor) except -1

cpdef PackedMoves pack(list game)
cpdef PackedMoves played_by(Machine machine, object played_from)
