cimport cython

from crossboard.record.model cimport Record

@cython.final
cdef class GameStart:
    cdef readonly object feen, position, setup, fault, kinds, names, styles
    cdef readonly tuple turns
    cdef readonly list warnings

@cython.locals(terms=tuple)
cpdef tuple terms_of(Record record)
cpdef list oddities(Record record)
