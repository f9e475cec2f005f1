cimport cython

from crossboard.api.playing cimport Play
from crossboard.movetext.fen cimport reader
from crossboard.rules cimport actions
from crossboard.rules.board cimport BaseBoard
from crossboard.rules.setup cimport Setup

cdef object SIDES, Action, Piece, Square, Style

cdef class Board:
    cdef readonly BaseBoard _base
    cdef Play _play
    cdef dict __dict__
    cdef object __weakref__

    cdef int _side_number(self, name, int otherwise) except -2
    cdef int _sides(self, name) except -1
    @cython.locals(is_plain=bint)
    cdef int _cell(self, square) except -1
    cdef long long _legal(self, move)
    cdef Play _playing(self)
    @cython.locals(setup=Setup, base=BaseBoard, clock=cython.longlong, number=cython.longlong, limit=cython.longlong)
    cdef int _set_up(self, str text, first_style, second_style, bint allow_pass, halfmove_clock, move_number) except -1

@cython.locals(board=Board)
cdef _board_on(kind, BaseBoard base)
cdef _style(style)
cdef _notation(notation)
cdef _piece(piece)
cdef long long _counter(str name, given, long long otherwise)
