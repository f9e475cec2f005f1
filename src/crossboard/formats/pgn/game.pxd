cimport cython

from crossboard.formats.pgn.fast cimport FastReader

cdef list _idle_readers

@cython.final
cdef class _Game:
    cdef dict tags
    cdef str text
    cdef bytes data
    cdef object index, line
    cdef FastReader quick

    cdef read_as(self, dialect)
    @cython.locals(quick=FastReader)
    cdef tuple _play(self, dialect, bint take_clocks)

@cython.locals(game=_Game)
cpdef read_game(dict tags, str text, bytes data, index, line, style)
cdef _conclude(record, moves, dict tags)
