cimport cython

from crossboard.formats.pgn cimport tokens
from crossboard.kernel cimport native
from crossboard.kernel.native cimport Padded

cdef frozenset _PLAIN_RESULTS

@cython.final
@cython.no_gc
cdef class Lexer:
    cdef readonly str text
    cdef readonly bytes padded
    cdef Padded data
    cdef readonly Py_ssize_t previous_end, start
    cdef public Py_ssize_t end
    cdef readonly long long number
    cdef Py_ssize_t name_start, name_end, value_start, value_end
    cdef readonly tuple repaired

    cpdef str token(self)
    @cython.locals(data=Padded, index=Py_ssize_t, character=int)
    cpdef int next(self) except -1
    cpdef int reread(self) except -1
    @cython.locals(last=Py_ssize_t, after=Py_ssize_t, has_dots=bint)
    cdef bint has_ellipsis(self) except -1
    cdef inline bint _starts_line(self, Py_ssize_t index) noexcept
    @cython.locals(data=Padded, is_promotion=bint)
    cdef inline int _word(self, Py_ssize_t index) noexcept
    @cython.locals(index=Py_ssize_t, number=cython.longlong)
    cdef inline Py_ssize_t read_digits(self, Py_ssize_t start) noexcept
    @cython.locals(dots=Py_ssize_t, index=Py_ssize_t)
    cdef int _numeral(self, Py_ssize_t start) except -1
    @cython.locals(is_closed=bint)
    cdef int _comment(self, Py_ssize_t index) except -1
    @cython.locals(before=Py_ssize_t)
    cdef bint starts_anew(self, Py_ssize_t index) except -1
    @cython.locals(depth=Py_ssize_t, kind=int)
    cpdef bint skip_variation(self) except -1
    @cython.locals(is_among_tags=bint)
    cpdef bint take_tag(self, bint follows_tag) except -1
    cdef str tag_name(self)
    @cython.locals(value=str)
    cdef str tag_value(self)
    @cython.locals(has_room=bint)
    cdef bint follows_empty_line(self) except -1
    @cython.locals(
        data=Padded, index=Py_ssize_t, end=Py_ssize_t, has_bracket=bint, is_escaped=bint,
        is_closed=bint,
    )
    cdef bint _take_well_formed_tag(self) except -1
    cdef inline Py_ssize_t _past_blanks(self, Py_ssize_t index) noexcept

cpdef Lexer lexer_of(str text)
