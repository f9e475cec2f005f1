cimport cython

from crossboard.kernel cimport codes, moves
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.state cimport State
from crossboard.rules cimport actions

@cython.final
cdef class Numbering:
    cdef int most_choices
    cdef readonly Py_ssize_t size
    cdef int strikes, passes
    cdef bint mover_view
    cdef int[::1] squares, steps, drops

    cpdef int number_of(self, State state, long long move) noexcept
    cpdef write_mask(self, Machine machine, unsigned char[::1] out)
    cpdef legal_move(self, Machine machine, int number)

cdef Py_ssize_t _step_index(int choice, int viewer, int delta) noexcept
@cython.locals(choice=int)
cdef int _choice(State state, int square, long long move) noexcept
