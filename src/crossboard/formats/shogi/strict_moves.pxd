cimport cython

from crossboard.formats.shogi cimport scan
from crossboard.formats.shogi.scan cimport Step
from crossboard.kernel cimport lookup
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.tree cimport Tree
from crossboard.rules.board cimport BaseBoard

cdef unsigned short[::1] _PIECES

cdef int _slot(Py_UCS4 first, Py_UCS4 second) noexcept
@cython.locals(
    size=int, height=int, index=Py_ssize_t, step=Step, is_japanese=bint, is_csa=bint, is_played=bint
)
cpdef bint play(
    BaseBoard board, Tree tree, int node, list steps, Py_ssize_t start, notation
) except -1
cdef Py_UCS4 _at(Step step, Py_ssize_t index) noexcept
cdef int _place(Step step, Py_ssize_t index, Py_UCS4 zero, int size) noexcept
@cython.locals(arrives=int)
cdef bint _csa(Machine machine, Step step, int size)
@cython.locals(becomes=int, promotes=bint)
cdef bint _usi(Machine machine, Step step, int size)
@cython.locals(
    piece=int, rank=int, target=(int, int), at=int, length=Py_ssize_t, advance=int, edge=int,
    promotes=bint,
)
cdef bint _japanese(Machine machine, Step step, int size)
cdef int _piece(Py_UCS4 glyph) noexcept
@cython.locals(value=int, numeral=Py_UCS4)
cdef int _numeral(Py_UCS4 glyph) noexcept
