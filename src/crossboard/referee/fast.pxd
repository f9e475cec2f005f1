cimport cython

from crossboard.kernel cimport packed
from crossboard.record.clock cimport Clocks
from crossboard.rules.board cimport BaseBoard

@cython.locals(moves=packed.PackedMoves, meta=dict, halfmove_clock=cython.longlong, is_timed=bint, may_pass=bint)
cpdef fast_report(record, bint allow_pass)
cdef _judge(record, BaseBoard board)
