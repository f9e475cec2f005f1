cimport cython

from crossboard.formats.pgn cimport tokens
from crossboard.formats.pgn.lexer cimport Lexer, lexer_of
from crossboard.kernel cimport native
from crossboard.kernel.native cimport Padded

@cython.locals(
    data=Padded, in_tags=bint, is_numbered=bint, is_one=bint, kind=int, section=Py_ssize_t,
    one=Py_ssize_t, sign=Py_ssize_t, start=Py_ssize_t, starts=list,
)
cdef list _tag_sections(Lexer lexer, list restarts)
@cython.locals(before=Py_ssize_t)
cdef Py_ssize_t _first_tag(Lexer lexer) except -1
cdef bint _repeats(Lexer lexer, Py_ssize_t section) except -1
@cython.locals(kind=int, at=Py_ssize_t, last=Py_ssize_t, words=Py_ssize_t, in_tags=bint)
cdef list _restarted(Lexer lexer, Py_ssize_t start, Py_ssize_t end, list restarts)
