cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.diagram cimport Diagram
from crossboard.movetext.fen.chess cimport Rights
from crossboard.rules cimport setup as setups

cdef long long MAX_DIGITS, _LARGEST_COUNTER, _FERZ, _KHON, _MET, _WESTERN, _ORDA
cdef object _dialect
cdef dict _BY_SIZE

@cython.final
cdef class Dialect:
    cdef object first, second
    cdef str tradition
    cdef Rights rights
    cdef bint counts_checks, has_rights
    cdef int[2] letters
    cdef int[1024] spellings

@cython.final
@cython.no_gc
cdef class Fen:
    cdef readonly setups.Setup setup
    cdef readonly long long halfmove_clock, move_number, limit

    @cython.locals(diagram=Diagram, dialect=Dialect, pocket=str, rest=list)
    cdef int _read(self, list fields, style, second) except -1
    @cython.locals(field=str, found=int)
    cdef int _read_counters(self, list rest, str tradition) except -1

@cython.locals(fen=Fen)
cpdef Fen read_fen(str text, style, second)
cdef list _fields(str text)
@cython.locals(field=str)
cdef bint _is_feen(list fields) except -1
@cython.locals(field=str, letters=int)
cdef bint _may_go_on(list fields) except -1
cdef tuple _read_placement(str field)
cdef int _read_pocket(Diagram diagram, str pocket) except -1
cdef int _turn(str field) except -1
@cython.locals(number=cython.longlong)
cdef long long _number(str field)
@cython.locals(castling=str, field=str, has_count=bint, is_burmese=bint, is_shuffled=bint)
cdef str _guess_style(Diagram diagram, list fields, bint has_pocket)
@cython.locals(dialect=Dialect)
cdef Rights _rights(str style)
