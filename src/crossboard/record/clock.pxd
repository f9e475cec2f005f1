cimport cython

from crossboard.kernel.tree cimport Tree

cdef long long LONGEST

cdef long long _microseconds(double seconds) noexcept

@cython.final
cdef class Clock:
    cdef readonly tuple periods
    cdef readonly Py_ssize_t period
    cdef readonly long long left, quota, moves_left
    cdef long long time, inc, delay
    cdef bint carry, has_flagged

    cdef void _enter(self, Py_ssize_t period)
    cdef bint _runs_on(self)
    @cython.locals(other=Clock)
    cpdef Clock copy(self)
    @cython.locals(clock=Clock, total=cython.longlong)
    cpdef double time_to_flag(self)
    cpdef bint run(self, double seconds) except -1
    cpdef bint spend(self, double seconds) except -1
    cpdef double wind_to(self, double seconds_left)

@cython.final
cdef class Clocks:
    cdef readonly Clock first, second
    cdef bint is_seconds_turn

    cpdef Clock running(self)
    cpdef dict left(self)
    cpdef Clocks copy(self)
    cpdef bint spend(self, double seconds) except -1
    cpdef Py_ssize_t spend_all(self, Tree tree, Py_ssize_t stop) except -1
    cpdef Py_ssize_t time_by_readings(self, Tree tree) except -1
