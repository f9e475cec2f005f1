cimport cython

from crossboard.formats.pgn.fast cimport FastReader
from crossboard.rules.board cimport BaseBoard

@cython.final
cdef class MoveText:
    cdef readonly BaseBoard board
    cdef readonly object record, packed, result, readings, comments, branches
    cdef FastReader fast
    cdef str text
    cdef bytes data
    cdef object dialect, tags, numbering, _glyphs_for_next, _spaces_letters
    cdef object _plies_in_variations, _tokens, _counted, _lines

    cdef _read(self, str text, Py_ssize_t index)
    cdef Py_ssize_t _read_fast(self, Py_ssize_t index, list readings, dict comments) except -1
