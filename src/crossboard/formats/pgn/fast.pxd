cimport cython

from crossboard.formats.pgn cimport fast_xiangqi
from crossboard.kernel cimport codes
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.codes cimport Padded

cdef int MAX_PLIES, ALIKE, PROMOTED


cdef int _digit(Padded data, Py_ssize_t index) noexcept
cdef int _file(Padded data, Py_ssize_t index) noexcept
cdef int _capital(Padded data, Py_ssize_t index) noexcept
cdef int _letter(Padded data, Py_ssize_t index) noexcept
cdef Py_ssize_t _past_spaces(Padded data, Py_ssize_t index) noexcept
cdef bint _is_clock(Padded data, Py_ssize_t index) noexcept

@cython.final
cdef class FastReader:
    cdef readonly Machine machine
    cdef int[::1] letters
    cdef object table
    cdef Py_ssize_t end
    cdef double seconds
    cdef bint is_xiangqi

    cpdef void use(self, object table, bint is_xiangqi)
    @cython.locals(character=int, end=Py_ssize_t, move=cython.longlong)
    cpdef Py_ssize_t run(
        self, str text, Padded data, Py_ssize_t index, list readings, dict comments
    ) except -1
    @cython.locals(
        is_due=bint, past_clock=Py_ssize_t, end=Py_ssize_t, close=Py_ssize_t, comment=str
    )
    cdef bint _comment(
        self, str text, Padded data, Py_ssize_t start, list readings, dict comments
    ) except -1
    @cython.locals(seconds=double, scale=double, part=int, number=int, start=Py_ssize_t)
    cdef Py_ssize_t _clock(self, Padded data, Py_ssize_t index) noexcept
    @cython.locals(
        letter=int, file=int, rank=int, to_file=int, to_rank=int, becomes=int, side=int,
        target=int, move=cython.longlong, other=cython.longlong,
    )
    cdef long long _movement(self, Padded data, Py_ssize_t index)
    @cython.locals(way=int, king=int, move=cython.longlong)
    cdef long long _castling(self, Padded data, Py_ssize_t index)
    @cython.locals(letter=int, which=int, way=int, number=int, piece=int, target_at=Py_ssize_t)
    cdef long long _xiangqi(self, Padded data, Py_ssize_t index)
    @cython.locals(character=int)
    cdef bint _ends(self, Padded data, Py_ssize_t index) noexcept
