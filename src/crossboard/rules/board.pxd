cimport cython
from libc.stdint cimport int64_t

from crossboard.kernel cimport attacks, codes, moves, native, pan
from crossboard.kernel cimport machine as machines
from crossboard.kernel.tree cimport Tree, Visitor
from crossboard.kernel.diagram cimport Diagram
from crossboard.rules cimport actions
from crossboard.rules cimport setup as setups
from crossboard.rules.view cimport BoardView

@cython.final
@cython.no_gc
cdef class BaseBoard(BoardView):
    @cython.locals(other=BaseBoard)
    cpdef BaseBoard copy(self)
    @cython.locals(other=BaseBoard)
    cdef BaseBoard root(self)
    @cython.locals(other=BaseBoard, code=int)
    cdef BaseBoard with_piece(self, int cell, piece)
    cdef bint is_legal(self, action) except -1
    cpdef resolve(self, action)
    cdef long long _pop(self)
    cdef (int, int, int) pieces_in(self, long long move)
    cdef bint is_castling(self, long long move) noexcept
    cdef bint is_en_passant(self, long long move) noexcept
    cdef long long fit(self, action)
    cdef int64_t fit_node(self, Tree tree, int node, bint is_known_legal) except -1
    cdef bint try_push(self, action) except -1
    cpdef play_main_line(self, Tree tree, Py_ssize_t stop, Visitor visitor=*)
    cpdef long long _move(self, action)

@cython.locals(board=BaseBoard)
cpdef BaseBoard board_after(setup, bytearray played)
