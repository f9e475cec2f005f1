cimport cython

from crossboard.kernel cimport codes, moves, native
from crossboard.kernel.movegen cimport Generator
from crossboard.kernel.state cimport State
from crossboard.search cimport units
from crossboard.search.proof_table cimport ProofTable
from crossboard.search.stack cimport SearchStack

@cython.final
cdef class Prover:
    cdef SearchStack stack
    cdef State state
    cdef Generator generator
    cdef ProofTable table
    cdef int[::1] owns, others, lengths
    cdef long long[::1] spares, rooms
    cdef public bint checks_only
    cdef public int attacker
    cdef bint is_thorough
    cdef int own, other, plies
    cdef long long last_node

    @cython.locals(count=Py_ssize_t, index=Py_ssize_t)
    cpdef tuple settle(self, list candidates, int left, long long last_node)
    cpdef void note_mate(self, int plies)
    cdef void _visit(self, int left, int own_limit, int other_limit) noexcept nogil
    @cython.locals(best=Py_ssize_t, second=int, own=int, other=int, total=cython.longlong)
    cdef Py_ssize_t _search(self, Py_ssize_t start, int left, int own_limit, int other_limit) noexcept nogil
    @cython.locals(is_defence=bint, is_better=bint, plies=int, spare=cython.longlong, room=cython.longlong)
    cdef Py_ssize_t _deciding(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    @cython.locals(is_last=bint, must_check=bint, is_kept=bint)
    cdef void _weigh_moves(self, Py_ssize_t start, int left) noexcept nogil
    cdef inline bint _may_check(self, long long move, int royal) noexcept nogil
    @cython.locals(is_defence=bint, is_known=bint)
    cdef void _estimate(self, int left) noexcept nogil
    @cython.locals(count=int, has_drop=bint)
    cdef void _count_defences(self) noexcept nogil
    @cython.locals(is_defence=bint, is_mate=bint)
    cdef void _settled(self, int score) noexcept nogil
    @cython.locals(is_defence=bint)
    cdef void _store(self, long long nodes) noexcept nogil
    cdef inline void _too_late(self, bint is_defence) noexcept nogil
    cdef inline void _locate(self, int left) noexcept nogil
    cdef inline void _keep(self, Py_ssize_t index) noexcept nogil
