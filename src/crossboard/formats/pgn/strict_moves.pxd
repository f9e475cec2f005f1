cimport cython

from crossboard.formats.pgn.lexer cimport Lexer
from crossboard.kernel cimport lookup
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.native cimport Padded

cdef int _ALIKE, _PROMOTED, _DROPPED, _SIDE, _FIRST_RANK

cdef int _digit(Padded data, Py_ssize_t index) noexcept
cdef int _file(Padded data, Py_ssize_t index) noexcept
cdef (int, Py_ssize_t) _rank(Padded data, Py_ssize_t index, int first) noexcept
cdef int _sign(Padded data, Py_ssize_t index) noexcept
cdef int _capital(Padded data, Py_ssize_t index) noexcept
cdef int _letter(Padded data, Py_ssize_t index) noexcept

@cython.locals(data=Padded, start=Py_ssize_t, end=Py_ssize_t)
cdef bint play(Lexer lexer, Machine machine, tuple letters, bint is_xiangqi) except -1
@cython.locals(
    side=int, first_rank=int, is_drop=bint, piece=int, becomes=int, pieces=(int, int),
    may_capture=bint, origin=(int, int), rank=int, to_rank=int,
)
cdef bint _san(
    Machine machine, tuple letters, Padded data, Py_ssize_t index, Py_ssize_t end
) except -1
@cython.locals(index=Py_ssize_t, is_castling=bint)
cdef bint _castling(Machine machine, Padded data, Py_ssize_t start, Py_ssize_t end) except -1
@cython.locals(which=Py_ssize_t, target=Py_ssize_t)
cdef bint _xiangqi(
    Machine machine, tuple letters, Padded data, Py_ssize_t index, Py_ssize_t end, str text
) except -1
