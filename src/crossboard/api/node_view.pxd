cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.record.model cimport Record
from crossboard.rules cimport actions
from crossboard.rules.board cimport BaseBoard

cdef object Action, _new_node

@cython.final
cdef class Cursor:
    cdef readonly object board
    cdef BaseBoard ruled
    cdef object setup, allow_pass, first, second
    cdef int node

    cdef bint suits(self, Record game) except -1

@cython.locals(facts=dict)
cdef _allows_pass(Record game)
@cython.locals(sides=dict, player=dict)
cdef _style(Record game, str side)

@cython.final
cdef class Nodes:
    cdef Record game
    cdef public bint is_stale, has_moves_view
    cdef public Cursor cursor
    cdef list made

cdef class NodeView:
    cdef readonly Nodes _nodes
    cdef readonly int _id
    cdef Tree _tree
    cdef tuple _variations
    cdef long long _changes

    @cython.locals(node=NodeView, made=list)
    cpdef NodeView _at(self, int id)
    cpdef Tree _current(self)
    cpdef Tree _editable(self)
    cpdef list _comments(self)
    cpdef _set_notes(self, dict table, list notes)
    @cython.locals(game=Record, tree=Tree, has_result=bint)
    cdef _follow_addition(self, int fork, end, bint is_main)
    @cython.locals(tree=Tree, parent=int, board=BaseBoard, node=int, is_action=bint)
    cdef int _add_move(self, Cursor cursor, move) except -1
    @cython.locals(tree=Tree, cursor=Cursor, fork=int, parent=int)
    cpdef _add_moves(self, list moves)
    @cython.locals(node=int, ruled=BaseBoard)
    cpdef _lead(self, board, int start)
    @cython.locals(cursor=Cursor, game=Record)
    cpdef Cursor _cursor(self)
    cdef _legal(self, board, move, int ply)

@cython.locals(ruled=BaseBoard, child=int)
cdef int _child(Tree tree, int node, board, action) except -1
