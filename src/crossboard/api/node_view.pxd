cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.rules.board cimport BaseBoard

@cython.final
cdef class Cursor:
    cdef object board, premises
    cdef int node

cdef tuple _premises(game)

cdef class NodeView:
    cdef readonly object _game
    cdef readonly int _id
    cdef object _views
    cdef Tree _tree

    @cython.locals(node=NodeView)
    cpdef NodeView _at(self, int id)
    cpdef Tree _current(self)
    cpdef Tree _editable(self)
    @cython.locals(node=int)
    cpdef _lead(self, board, int start)
    @cython.locals(cursor=Cursor)
    cpdef _cursor(self)
    cdef _legal(self, board, move, int ply)
    @cython.locals(cursor=Cursor, node=int, fork=int, child=int)
    cpdef tuple _add_moves(self, list moves)

@cython.locals(ruled=BaseBoard, child=int)
cdef int _child(Tree tree, int node, board, action) except -1
