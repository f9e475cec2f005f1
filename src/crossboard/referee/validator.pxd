cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.record.clock cimport Clocks
from crossboard.record.model cimport Record
from crossboard.referee cimport result, verdict
from crossboard.referee.start cimport GameStart
from crossboard.referee.walk cimport Walk
from crossboard.rules.board cimport BaseBoard

cdef int FORMAT, STYLE, RULES
cdef tuple PASSED
cdef Clocks _NO_CLOCKS

@cython.locals(record=Record)
cpdef bint has_usual_types(game) except -1

@cython.final
@cython.no_gc
cdef class Validator:
    cdef Record record
    cdef GameStart start
    cdef object sides, position, outcome, overrun
    cdef Tree tree
    cdef Clocks clocks
    cdef list problems
    cdef int depth, passed, stop
    cdef bint allow_pass, valid, flagged

    cpdef report(self, bint strict)
    @cython.locals(known=verdict.CachedVerdict, board=BaseBoard, timed=int)
    cdef _judge(self)
    cdef int _run_clocks(self) except -1
    cdef _note(self, problem, int level=*)
    cdef bint _open(self) except -1
    cdef _time(self)
    @cython.locals(board=BaseBoard)
    cdef BaseBoard _play_plain_moves(self)
    cdef _play(self, BaseBoard board)
    cdef _play_by_rules(self, BaseBoard board)
    cdef _advance(self, BaseBoard board)
    cdef _result(self, BaseBoard board)
    @cython.locals(walk=Walk, event=int)
    cdef _check_variations(self)
