from crossboard.kernel cimport packed
from crossboard.rules.board cimport BaseBoard

cpdef take_moves(record, BaseBoard board)
cpdef set_result(record, BaseBoard board, status, winner, word)
