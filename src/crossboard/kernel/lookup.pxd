cimport cython

from crossboard.kernel cimport codes, legality, moves
from crossboard.kernel.machine cimport Machine

cdef int ANY

cdef int piece_on(Machine machine, int file, int rank) noexcept
cdef int promoted(int piece) noexcept
cdef (int, int) last_target(Machine machine)
cdef bint play_between(Machine machine, int file, int rank, int to_file, int to_rank, int becomes)
cdef bint play_drop(Machine machine, int piece, int file, int rank)
cdef bint play_castling(Machine machine, int files)
@cython.locals(is_meant=bint)
cdef bint play_to(
    Machine machine, (int, int) pieces, (int, int) start, (int, int) end, int becomes,
    bint may_capture,
)
@cython.locals(is_tied=bint)
cdef bint play_hinted(
    Machine machine, int piece, (int, int) end, int advance, int edge, bint promotes
)
@cython.locals(is_meant=bint)
cdef bint play_phrase(Machine machine, int piece, int file, int place, int way, int number)
@cython.locals(count=Py_ssize_t, of_kind=Py_ssize_t, origin=int)
cdef int _gather(Machine machine, int piece, int other, int target) noexcept
cdef long long _fit_phrase(Machine machine, int origin, int way, int number) noexcept
cdef long long _only(long long found, long long move) noexcept
cdef bint _has_fellow(Machine machine, int square, int step) noexcept
cdef int _own_file(Machine machine, int number) noexcept
@cython.locals(is_on=bint)
cdef int _square(Machine machine, int file, int rank) noexcept
cdef int _kind(Machine machine, int piece) noexcept
cdef long long _fit(Machine machine, int origin, int target, int becomes) noexcept
cdef bint _play(Machine machine, long long move)
