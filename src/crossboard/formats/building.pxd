cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.record.clock cimport Clocks
from crossboard.record.model cimport Record
from crossboard.referee cimport result, verdict
from crossboard.rules.board cimport BaseBoard

@cython.final
cdef class Controls:
    cdef readonly object periods, text, sides
    cdef list _clocks

    @cython.locals(clocks=Clocks)
    cpdef Clocks clocks(self, Record record)

cdef class UnreadHeaders:
    cdef object setup
    cdef readonly tuple terms
    cdef Controls controls

@cython.final
cdef class Template:
    cdef readonly object setup
    cdef object feen
    cdef tuple terms
    cdef object halfmove_clock, move_number, count_limit

    @cython.locals(record=Record)
    cpdef Record record(self, line, UnreadHeaders unread)
    cpdef BaseBoard board(self)

@cython.locals(tree=Tree)
cpdef set_clocks(Record record, Controls controls)
@cython.locals(unread=UnreadHeaders)
cpdef give_periods(Record record, Controls controls)
@cython.locals(doubts=list)
cpdef set_result(Record record, BaseBoard board, status, winner, word)
cpdef conclude(Record record, BaseBoard board, status, winner, word)
