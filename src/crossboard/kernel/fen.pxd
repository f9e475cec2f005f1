cimport cython

from crossboard.kernel cimport codes, feen
from crossboard.kernel cimport machine as machines
from crossboard.kernel.state cimport State
from crossboard.kernel.text cimport Text

@cython.final
cdef class FenWriter:
    cdef int spellings[1024]
    cdef list pocket
    cdef bint is_sfen

    cpdef str text_of(self, machines.Machine machine, long long move_number)
    cdef int write(self, State state, long long move_number, Text text) except -1
    @cython.locals(piece=int, count=int)
    cdef bint _hands(self, State state, Text text) except -1

@cython.locals(letter=int, is_marked=bint, is_implied=bint)
cdef int _castling(State state, Text text) except -1
cdef bint _has_fellow_beyond(State state, int rook, int step) noexcept
