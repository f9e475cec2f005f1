cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.rules.board cimport BaseBoard

@cython.final
@cython.no_gc
cdef class CachedVerdict:
    cdef tuple premises
    cdef readonly object position, outcome

cdef tuple _premises(record, styles)
cpdef remember(record, BaseBoard board, outcome)
@cython.locals(tree=Tree, known=CachedVerdict)
cpdef CachedVerdict recall(record, styles)
