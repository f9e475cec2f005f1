cimport cython

from crossboard.kernel cimport codes, legality, moves, pan
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.text cimport Text

cdef int RIVAL, SAME_FILE, SAME_RANK

@cython.final
cdef class SanWriter:
    cdef object letter_of
    cdef int letters[1024]

    cpdef str name(self, Machine machine, action)
    cdef bint play(self, Machine machine, long long move, Text text) except -1
    cdef bint _write(self, Machine machine, long long move, Text text) except -1
    @cython.locals(is_castling=bint)
    cdef int _gating(self, Machine machine, long long move, Text text) except -1
    cdef int _dropped(self, Machine machine, long long move, Text text) except -1
    cdef void _pass(self, Machine machine, Text text)
    cdef inline int _end(self, Machine machine, long long move, Text text) except -1
    cdef int _start(self, Machine machine, int origin, int target, bint takes, Text text) except -1
    @cython.locals(found=int, count=int, at=int, index=int)
    cdef int _rivals(self, Machine machine, int origin, int target) except -1
    cdef inline int _letter(self, int piece) except -1

cdef bint _is_pawn(Machine machine, int piece) noexcept
cdef bint _promotes_apart(Machine machine, int square) noexcept
cdef int _mark(Machine machine, Text text) except -1
