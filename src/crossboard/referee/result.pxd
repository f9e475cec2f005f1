cimport cython

from crossboard.record.model cimport Record
from crossboard.rules.board cimport BaseBoard

cpdef on_trust(status, winner, to_move)
cpdef shown_on(BaseBoard board)
cpdef judge(Record record, BaseBoard board, shown, list warnings)
