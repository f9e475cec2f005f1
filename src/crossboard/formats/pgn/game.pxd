cimport cython

@cython.final
cdef class _Game:
    cdef object tags, text, data, index, line, careful

    cdef read_as(self, dialect)
    cdef tuple _play(self, dialect, bint take_clocks)

cdef _conclude(record, moves, dict tags)
