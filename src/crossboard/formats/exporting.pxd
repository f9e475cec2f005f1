cimport cython

from crossboard.kernel.tree cimport Tree

@cython.locals(tree=Tree)
cpdef bint is_timed(record) except -1
@cython.locals(tree=Tree, parts=list, lost=list)
cpdef list left_out(record, kept, bint holds_unread=*)
cpdef list misfits(record)
cdef list _notes_in(Tree tree)
