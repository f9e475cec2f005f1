cimport cython

from crossboard.kernel cimport codes, entry, moves, native
from crossboard.kernel.state cimport State

@cython.final
cdef class History:
    cdef State state
    cdef int chain_ends[4096]
    cdef unsigned long long[::1] entries
    cdef bytearray shared
    cdef Py_ssize_t end, shared_plies
    cdef readonly long long seen, deadline, limit, first_limit

    cdef void restart(self) noexcept nogil
    cdef void copy_from(self, History other)
    cdef inline void _clear(self) noexcept nogil
    cdef void resume_count(self, long long limit) noexcept nogil
    cdef void reserve(self, Py_ssize_t plies)
    @cython.locals(changes_material=bint)
    cdef bint advance(self, long long move) noexcept nogil
    cdef void retreat(self) noexcept nogil
    cpdef long long move_at(self, Py_ssize_t ply)
    cdef bytearray all_moves(self)
    cdef bytearray shared_moves(self)
    cdef long long earlier_move(self, Py_ssize_t plies) noexcept nogil
    cpdef Py_ssize_t plies_repeated(self, long long times) noexcept nogil
    @cython.locals(most=cython.ulonglong, at=Py_ssize_t)
    cpdef long long most_seen(self)
    cdef bint may_have_ended(self) noexcept nogil
    cdef inline Py_ssize_t _find(self, Py_ssize_t at, unsigned long long key) noexcept nogil
    cdef inline void _append(self, long long move) noexcept nogil
    cdef inline bint _is_past_a_limit(self) noexcept nogil
    cdef void _count(self, bint changes_material) noexcept nogil
    @cython.locals(found=int)
    cdef int _moves_to_mate(self, int side) noexcept nogil
