cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.record.model cimport Record
from crossboard.rules.board cimport BaseBoard

@cython.final
@cython.no_gc
cdef class CachedVerdict:
    cdef tuple premises
    cdef readonly object position, outcome

@cython.locals(facts=dict)
cdef tuple _premises(Record record, styles)
@cython.locals(tree=Tree)
cpdef remember(Record record, BaseBoard board, outcome)
@cython.locals(tree=Tree, known=CachedVerdict)
cpdef CachedVerdict recall(Record record, styles)
