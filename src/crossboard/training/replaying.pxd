cimport cython

from crossboard.kernel.tree cimport Tree
from crossboard.rules.board cimport BaseBoard
from crossboard.training.numbering cimport Numbering
from crossboard.training.planes cimport PlaneWriter
from crossboard.training.stepping cimport Slot

cpdef bytes number_game(BaseBoard board, Tree tree, Numbering numbering, int[::1] out)
cpdef write_planes(
    BaseBoard board, const long long[::1] played, PlaneWriter writer, unsigned char[::1] out
)
@cython.locals(slot=Slot)
cpdef write_masks(
    BaseBoard board, const long long[::1] played, Numbering numbering, unsigned char[::1] out
)
