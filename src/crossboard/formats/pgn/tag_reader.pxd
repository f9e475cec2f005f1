cimport cython

from crossboard.formats cimport building
from crossboard.formats.pgn cimport tags as tag_fields
from crossboard.formats.pgn cimport tokens
from crossboard.formats.pgn.lexer cimport Lexer, lexer_of
from crossboard.kernel cimport native
from crossboard.kernel.native cimport Padded
from crossboard.kernel.text cimport Text

cdef int _CODES, _LONGEST_CACHED
cdef bint _may_decide[1024]

@cython.locals(code=cython.uint, index=Py_ssize_t)
cdef unsigned int _code(Padded data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(kind=int, end=Py_ssize_t)
cdef bint _next_tag(Lexer lexer, Py_ssize_t count, list remarks) except -1
@cython.locals(lexer=Lexer, count=Py_ssize_t, tags=dict, remarks=list, name=str)
cpdef header_in(str text, bint respells=*)
@cython.locals(text=Text, data=Padded, count=Py_ssize_t, index=Py_ssize_t, is_whole=bint)
cpdef str outline(Lexer lexer)

@cython.final
cdef class Declared:
    cdef readonly dict tags, statements
    cdef readonly bint has_slips, has_bad_counter, has_readable_clocks, has_odd_names
    cdef readonly object style, dialect, winner, status
    cdef building.Controls controls
    cdef readonly str result, ending
    cdef dict _templates

    cpdef building.Template template_in(self, dialect)

cpdef Declared declared_by(str tag_section, style)

@cython.final
@cython.no_gc
cdef class UnreadTags(building.UnreadHeaders):
    cdef readonly str text
    cdef readonly Declared declared

    cpdef header(self)
