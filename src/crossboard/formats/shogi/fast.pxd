cimport cython

from crossboard.kernel cimport lookup
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.packed cimport PackedMoves
from crossboard.rules.board cimport BaseBoard

cdef dict _PIECES

@cython.locals(size=int)
cpdef Py_ssize_t play(BaseBoard board, list steps, Py_ssize_t index, Py_ssize_t stop, notation)
@cython.locals(is_timed=bint)
cpdef bint set_times(PackedMoves packed, list steps)
cdef bint _play(Machine machine, str text, int size, notation)
cdef Py_UCS4 _at(str text, Py_ssize_t index) noexcept
cdef int _place(str text, Py_ssize_t index, Py_UCS4 zero, int size) noexcept
@cython.locals(arrives=int)
cdef bint _csa(Machine machine, str text, int size)
@cython.locals(becomes=int)
cdef bint _usi(Machine machine, str text, int size)
@cython.locals(piece=int, rank=int, target=(int, int), at=int, end=int, advance=int, edge=int)
cdef bint _japanese(Machine machine, str text, int size)
