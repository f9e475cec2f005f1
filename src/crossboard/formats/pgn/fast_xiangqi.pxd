cimport cython

from crossboard.kernel cimport codes
from crossboard.kernel.codes cimport Padded
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.state cimport State

@cython.locals(origin=int, target=int)
cdef long long by_squares(Machine machine, Padded data, Py_ssize_t origin_at, Py_ssize_t target_at)
@cython.locals(
    state=State, found=cython.longlong, move=cython.longlong, ahead=int, towards=int,
    index=Py_ssize_t, origin=int, is_meant=bint, is_last=bint,
)
cdef long long by_phrase(Machine machine, int piece, int which, int way, int number)
@cython.locals(
    across=int, step=int, target=int, ranks=int, is_alone=bint, found=cython.longlong,
    straight=cython.longlong, slanted=cython.longlong,
)
cdef long long _from(Machine machine, int origin, int way, int number)
cdef long long _step(Machine machine, int origin, int target)
@cython.locals(kind=int)
cdef bint _has_fellow(Machine machine, int square, int step) noexcept
cdef int _file(Machine machine, int number) noexcept
@cython.locals(file=int, rank=int)
cdef int _square(Padded data, Py_ssize_t index) noexcept
