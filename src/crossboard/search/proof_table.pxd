cimport cython

from crossboard.kernel cimport codes, zobrist
from crossboard.kernel.state cimport State
from crossboard.search cimport units

@cython.final
cdef class ProofTable:
    cdef State state
    cdef unsigned long long[::1] words
    cdef unsigned long long key
    cdef long long mask, attackers, defenders, spare, room
    cdef int to_prove, to_refute, plies

    cdef void locate(self, int attacker, int salt) noexcept nogil
    @cython.locals(packed=cython.longlong, count=cython.longlong, shift=int, index=int)
    cdef inline long long _packed(self, int side) noexcept nogil
    @cython.locals(first=Py_ssize_t, at=Py_ssize_t, data=cython.longlong, attackers=cython.longlong, defenders=cython.longlong, holds=bint, is_found=bint, shortest=int, plies=int)
    cdef bint find(self, int left) noexcept nogil
    @cython.locals(first=Py_ssize_t, at=Py_ssize_t, place=Py_ssize_t, data=cython.ulonglong, cost=int, attackers=cython.longlong, defenders=cython.longlong)
    cdef void store(self, long long to_prove, long long to_refute, int plies, long long nodes) noexcept nogil
    @cython.locals(is_more=cython.longlong)
    cdef long long fewest(self, long long one, long long other) noexcept nogil
    @cython.locals(has=cython.longlong)
    cdef long long kinds_in(self, long long hand) noexcept nogil

cdef inline bint _covers(long long more, long long fewer) noexcept nogil
