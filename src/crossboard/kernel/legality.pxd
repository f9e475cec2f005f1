cimport cython

from crossboard.kernel cimport attacks, codes, moves
from crossboard.kernel.state cimport State

cdef long long resolve(State state, long long written) noexcept nogil
cdef long long operator_of(State state, int piece, int origin, int target) noexcept nogil
cdef bint may_promote(State state, int piece, int origin, int target) noexcept nogil
cdef bint may_decline(State state, int piece, int target) noexcept nogil
cdef bint may_transform(State state, int square) noexcept nogil
cdef long long _promoting_step(State state, int origin, int target, int written) noexcept nogil
cdef bint may_drop(State state, int operator, int piece, int target) noexcept nogil
cdef bint is_file_full(State state, int piece, int file) noexcept nogil
cdef int _promotion(State state, int piece, int origin, int target, int written) noexcept nogil
cdef int _among(State state, int index, int written) noexcept nogil
cdef bint _may_castle(State state, int origin, int target) noexcept nogil
@cython.locals(is_by_rook=bint)
cdef long long _gating(State state, int origin, int target, int written) noexcept nogil
@cython.locals(is_safe=bint, is_attacked=bint)
cdef bint _is_safe_path(State state, int origin, int target) noexcept nogil
cdef bint _is_prey(State state, int piece) noexcept nogil
