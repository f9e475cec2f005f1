cimport cython

from crossboard.rules.board cimport BaseBoard

cpdef on_trust(status, winner, to_move)
cpdef shown_on(BaseBoard board)
cpdef judge(record, BaseBoard board, shown, list warnings)
