cimport cython

from crossboard.archive.parquet.column cimport Column
from crossboard.kernel.fen cimport FenWriter
from crossboard.kernel.tree cimport Tree
from crossboard.record.clock cimport Clock, Clocks
from crossboard.rules cimport actions
from crossboard.rules.board cimport BaseBoard

@cython.final
cdef class PlyTable:
    cdef list columns
    cdef Column game_id, ply, side, pan, feen, fen, uci, seconds, clock, points, mate
    cdef Column key, key_before, feen_before, fen_before

    @cython.locals(tree=Tree, clocks=Clocks, comments=list, is_second=bint, node=int, ply=int)
    cpdef add(self, long long number, record, int plies)
    @cython.locals(
        writer=FenWriter, names=dict, both=tuple, key=object, has_fen=bint, may_gain_fen=bint
    )
    cdef void _play(self, BaseBoard board, Tree tree, int plies)
    @cython.locals(column=Column)
    cdef void _play_mechanically(self, board, list moves)
    @cython.locals(clock=Clock)
    cdef int _add_time(self, Clocks clocks, double seconds, list comments) except -1
    cdef int _add_evaluation(self, list comments) except -1

cdef int _add_if_known(Column column, value) except -1
