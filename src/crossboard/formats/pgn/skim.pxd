cimport cython

from crossboard.formats.pgn cimport plain, scan
from crossboard.formats.pgn.fast cimport FastReader
from crossboard.kernel cimport native
from crossboard.kernel.native cimport Padded
from crossboard.kernel.text cimport Text
from crossboard.rules.board cimport BaseBoard
from crossboard.rules.watch cimport Watch

cdef int MAX_PLIES

@cython.locals(
    kept=bytes, data=Padded, start=Py_ssize_t, end=Py_ssize_t, is_usual=bint, is_lacking=bint
)
cpdef set lacking_words(str text, list spans, tuple words)
@cython.locals(start=Py_ssize_t, end=Py_ssize_t, is_chess_like=bint, terms=plain.Terms)
cpdef read(str text, Padded data, sieve, style)
cdef bint _ends_with_result(Padded data, Py_ssize_t end) noexcept
@cython.locals(is_square=bint)
cdef bint _opens_like_chess(Padded data, Py_ssize_t index) noexcept
cdef Py_ssize_t _past_tag_lines(Padded data, Py_ssize_t index) noexcept
cdef bint _lacks_any(Padded data, Py_ssize_t start, Py_ssize_t end, tuple words) except -1
@cython.locals(initial=int, at=Py_ssize_t, matched=Py_ssize_t)
cdef bint _has_word(Padded data, Py_ssize_t start, Py_ssize_t end, bytes word) except -1
@cython.locals(is_castling=bint, is_played=bint)
cdef bint _never_finds(
    Watch watch, plain.Terms terms, str text, Padded data, Py_ssize_t index
) except -1
@cython.locals(depth=int, end=Py_ssize_t, character=cython.uchar)
cdef Py_ssize_t _next_move(Padded data, Py_ssize_t index) noexcept
