cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.machine cimport Machine

cdef dict _CSA_PIECES, _USI_PIECES, _KIF_WORDS, _KIF_RANKS

@cython.locals(text=str, written=cython.longlong, move=cython.longlong)
cpdef bint play(Machine machine, moves, notation) except -1
@cython.locals(total=double, part=double, character=Py_UCS4)
cpdef double seconds_of(str text) except -1
cdef int _cell(int file, int rank) noexcept
cdef int _numbered_cell(str text, Py_ssize_t index) except? -1
cdef int _lettered_cell(str text, Py_ssize_t index) except? -1
cdef int _promoted(int piece) noexcept
cdef int _piece_on(Machine machine, int square) noexcept
cdef long long _drop(int piece, int target) noexcept
cdef long long _movement(int origin, int target, int becomes) noexcept
@cython.locals(arrives=int, target=int, origin=int, piece=int)
cdef long long _csa(Machine machine, str text)
@cython.locals(
    number=Py_ssize_t, index=Py_ssize_t, target=int, origin=int, leaves=int, arrives=int,
    is_drop=bint,
)
cdef long long _kif(Machine machine, str text)
@cython.locals(target=int, origin=int)
cdef long long _usi(Machine machine, str text)
