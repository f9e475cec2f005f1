cimport cython

from crossboard.kernel cimport attacks, codes, moves, zobrist
from crossboard.kernel.diagram cimport Diagram
from crossboard.kernel.state cimport State

@cython.locals(at=int, count=int, is_lawful=bint)
cdef bint set_up(State state, Diagram diagram) except -1
@cython.locals(piece=int, first=int, second=int, unknown=int)
cdef bint _place_all(State state, Diagram diagram) noexcept
cdef bint _count_army(State state, int side) noexcept
cdef void _find_en_passant(State state) noexcept
@cython.locals(others=int)
cdef void _grant_rights(State state, int side) noexcept
cpdef bint make(State state, long long move) noexcept nogil
cpdef void force(State state, long long move) noexcept nogil
cpdef void undo(State state) noexcept nogil
cdef bint _save(State state) noexcept nogil
@cython.locals(is_reset=bint, is_simple=bint, has_fled=bint, is_doubtful=bint, is_exposed=bint)
cdef bint _apply(State state, long long move) noexcept nogil
@cython.locals(is_pass=bint)
cdef bint _apply_rules(State state, long long move, int piece) noexcept nogil
@cython.locals(is_checked=bint)
cdef int _fault(State state, long long move, int piece) noexcept nogil
@cython.locals(survives=bint)
cdef void _explode(State state, int centre) noexcept nogil
cdef void _forget_lost_royals(State state) noexcept nogil
cdef void _key_checks(State state, int side, int count) noexcept nogil
cdef bint _may_be_checked(State state, int side, int origin, int target) noexcept nogil
cdef void _count_attackers(State state, int side) noexcept nogil
cdef long long _groups(State state, int piece, int square) noexcept nogil
cdef bint _may_take_en_passant(State state, int target) noexcept nogil
cdef void _castle(State state, int origin, int target) noexcept nogil
cdef void _take(State state, int square) noexcept nogil
cdef void _leave(State state, int origin, int target) noexcept nogil
cdef void _shift(State state, int origin, int target, int placed) noexcept nogil
cdef void _add(State state, int square, int piece) noexcept nogil
cdef void _remove(State state, int square) noexcept nogil
cdef void _count(State state, int square, int piece, int sign) noexcept nogil
cdef void _hold(State state, int holder, int piece, int count) noexcept nogil
cdef void _write(State state, int index, int value) noexcept nogil
@cython.locals(found=int)
cdef int _castling_king(State state, int side) noexcept
@cython.locals(is_won_back=bint)
cdef bint _may_gate(State state, int side) noexcept nogil
cdef void _open_gates(State state, int side) noexcept
cdef void _close_gates(State state, int side, int files) noexcept nogil
@cython.locals(is_exposed=bint)
cdef bint _gate(State state, long long move) noexcept nogil
cdef void _reset_if_irreversible(State state, long long move, int piece) noexcept nogil
cdef void _end_first_move(State state, int target, int piece) noexcept nogil
@cython.locals(found=int)
cdef void _find_royals(State state) noexcept nogil
