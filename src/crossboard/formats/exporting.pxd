cimport cython

from crossboard.kernel.tree cimport Tree

@cython.locals(tree=Tree)
cpdef bint is_timed(record) except -1
cdef list _notes_in(Tree tree)
