cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.kernel cimport native
from crossboard.kernel.san cimport SanWriter
from crossboard.kernel.text cimport Text
from crossboard.record.clock cimport Clocks
from crossboard.rules cimport actions
from crossboard.rules.board cimport BaseBoard

cdef object Action, Move, Ply, SIDES

@cython.final
cdef class LegalMoves(list):
    cdef object _setup
    cdef bytearray _played
    cdef Py_ssize_t _plies

@cython.final
@cython.no_gc
cdef class Play:
    cdef BaseBoard board
    cdef list actors

    @cython.locals(found=LegalMoves)
    cpdef legal_moves(self)
    cpdef push(self, action)
    cdef _described(self, long long move)
    cdef _actor(self, int code)

@cython.final
cdef class Replay:
    cdef Play play
    cdef Clocks clocks
    cdef SanWriter writer
    cdef Text text
    cdef list uses_san
    cdef Tree tree
    cdef int plies
