cimport cython

from crossboard.kernel cimport codes, legality, moves, native
from crossboard.kernel.movegen cimport Generator
from crossboard.kernel.state cimport State
from crossboard.search cimport units
from crossboard.search.corrections cimport Corrections
from crossboard.search.evaluation cimport Evaluator
from crossboard.search.stack cimport SearchStack
from crossboard.search.ordering cimport Ordering
from crossboard.search.transposition cimport TranspositionTable

@cython.final
cdef class AlphaBeta:
    cdef SearchStack stack
    cdef Ordering ordering
    cdef TranspositionTable table
    cdef State state
    cdef Generator generator
    cdef readonly Evaluator evaluator
    cdef int[2048] reductions
    cdef long long best_lines[16384]
    cdef long long failed[4096]
    cdef int[128] lengths, evaluations
    cdef Corrections corrections
    cdef int root_depth, margin
    cdef bint has_drops, prunes

    @cython.locals(count=Py_ssize_t, index=Py_ssize_t)
    cpdef list ranked(self, list candidates)
    cpdef tuple search_root(self, list candidates, int depth, int alpha, int beta)
    cdef int _root(self, int count, int depth, int alpha, int beta) noexcept nogil
    cdef int _reply(self, int alpha, int beta, int depth, int reduction, bint is_first, bint is_cut_node) noexcept nogil
    @cython.locals(is_principal=bint, may_be_singular=bint, extension=int, first=cython.longlong)
    cdef int _search(self, int alpha, int beta, int depth, bint is_cut_node) noexcept nogil
    cdef int _prune(self, int guess, int beta, int depth, bint is_cut_node) noexcept nogil
    cdef bint _may_play_null(self) noexcept nogil
    @cython.locals(
        is_principal=bint, may_skip=bint, is_late=bint, extension=int, best=int, reduction=int,
        best_move=cython.longlong, index=Py_ssize_t, end=Py_ssize_t, enough=int, bound=int, rank=int, doubt=int,
    )
    cdef int _try_moves(self, int alpha, int beta, int depth, bint is_cut_node, long long first, int raw, int singularity) noexcept nogil
    cdef inline bint _is_futile(self, long long move, int alpha, int depth, int reduction, bint is_quiet, bint checks) noexcept nogil
    cdef void _learn(self, long long move, bint is_quiet, int depth, int failures) noexcept nogil
    cdef void _remember(self, long long move, int score, int raw, int depth, int bound) noexcept nogil
    @cython.locals(is_small=bint, best=int, stand_pat=int, best_move=cython.longlong)
    cdef int _quiesce(self, int alpha, int beta, int past) noexcept nogil
    cdef inline int _settled(self) noexcept nogil
    cdef inline bint _is_known(self, int beta) noexcept nogil
    cdef inline bint _bounds(self, int guess) noexcept nogil
    cdef inline int _raw_evaluation(self) noexcept nogil
    cdef inline int _corrected(self, int raw) noexcept nogil
    cdef inline int _improves(self) noexcept nogil
    cdef inline int _reduction(self, int depth, int tried) noexcept nogil
    cdef inline void _extend_line(self, int ply, long long move) noexcept nogil
