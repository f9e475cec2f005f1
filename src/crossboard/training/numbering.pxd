cimport cython

from crossboard.kernel cimport codes, moves
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.state cimport State

@cython.final
cdef class Numbering:
    cdef readonly Py_ssize_t size
    cdef int strikes, passes
    cdef bint mover_view
    cdef int[::1] squares, steps, drops

    cpdef int number_of(self, State state, long long move) noexcept
    cpdef dict legal_moves(self, Machine machine)

cdef Py_ssize_t _step_index(int choice, int viewer, int delta) noexcept
@cython.locals(choice=int)
cdef int _choice(State state, int square, long long move) noexcept
