cimport cython

from crossboard.kernel cimport moves
from crossboard.kernel.machine cimport Machine
from crossboard.rules.board cimport BaseBoard
from crossboard.training.numbering cimport Numbering
from crossboard.training.planes cimport PlaneWriter

@cython.final
cdef class Slot:
    cdef BaseBoard board
    cdef Machine machine
    cdef Numbering numbering
    cdef int[::1] numbers
    cdef Py_ssize_t count
    cdef long long chosen, last_ply

    cdef int start(self, BaseBoard board, long long max_plies) except -1
    cdef bint choose(self, long long number) noexcept
    cdef int play(self) except -1
    cdef int _list_moves(self) except -1
    cdef bint may_have_ended(self, long long claim_repetitions, long long claim_plies) noexcept
    cdef bint _must_promote(self) noexcept
    cdef void write_mask(self, unsigned char[::1] out, Py_ssize_t at) noexcept

@cython.final
cdef class Stepper:
    cdef PlaneWriter writer
    cdef list slots
    cdef long long max_plies, claim_repetitions, claim_plies

    @cython.locals(slot=Slot)
    cpdef start(self, Py_ssize_t index, BaseBoard board)
    @cython.locals(slot=Slot)
    cpdef BaseBoard board_at(self, Py_ssize_t index)
    @cython.locals(slot=Slot)
    cpdef Py_ssize_t choose(self, const long long[::1] numbers)
    @cython.locals(slot=Slot, is_last=bint)
    cpdef step(self, unsigned char[::1] planes, unsigned char[::1] masks, conclude)
    cpdef write(self, unsigned char[::1] planes, unsigned char[::1] masks)
    cdef void _write(
        self, Slot slot, Py_ssize_t index, unsigned char[::1] planes, unsigned char[::1] masks
    ) noexcept
    @cython.locals(slot=Slot)
    cpdef pick(self, long long[::1] draws)
