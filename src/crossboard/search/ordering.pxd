cimport cython

from crossboard.kernel cimport attacks, codes, moves, zobrist
from crossboard.kernel.movegen cimport Generator
from crossboard.kernel.state cimport State
from crossboard.search cimport units
from crossboard.search.control cimport Control
from crossboard.search.stack cimport SearchStack

@cython.final
cdef class Ordering:
    cdef SearchStack stack
    cdef State state
    cdef Generator generator
    cdef int[::1] ranks
    cdef short[::1] merits
    cdef long long killers[244]
    cdef int[124] arrivals, sources
    cdef Control control
    cdef int takers[256]
    cdef int[1024] value, gain
    cdef bint has_plain_captures
    cdef int blindness
    cdef unsigned long long blind_spots

    cpdef set_blindness(self, int blindness, unsigned long long seed)
    cdef bint overlooks(self, long long move) noexcept nogil
    @cython.locals(hiddenness=int)
    cdef int _hiddenness(self, long long move) noexcept nogil
    cdef int mover(self, long long move) noexcept nogil
    cdef int winnings(self, long long move) noexcept nogil
    cdef bint is_quiet(self, long long move) noexcept nogil
    cdef bint checks_directly(self, long long move) noexcept nogil
    @cython.locals(is_won=bint, is_castling=bint, origin=int)
    cdef bint wins(self, long long move, int least) noexcept nogil
    cdef bint _holds(self, int target, int balance) noexcept nogil
    cdef inline int _cheapest(self, int count, int side, int target) noexcept nogil
    cdef inline int _at_stake(self, int piece) noexcept nogil
    @cython.locals(rank=int)
    cdef void rank(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef void bring_forward(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef void note(self, long long move) noexcept nogil
    cdef inline int _merit(self, long long move) noexcept nogil
    cdef void credit(self, long long move, int amount) noexcept nogil
    cdef long long last_two_moves(self) noexcept nogil
    cdef void credit_last(self, int amount) noexcept nogil
    cdef inline void _credit(self, int source, int arrival, int ply, int amount) noexcept nogil
    cdef inline int _source(self, long long move) noexcept nogil
    cdef inline int _safety(self, long long move) noexcept nogil
    @cython.locals(is_defended=bint)
    cdef inline int _is_in_danger(self, int piece, int square, int own_attacks) noexcept nogil
    cdef inline int _add_takers(self, int count, int side, int target) noexcept nogil
    cdef void add_killer(self, long long move) noexcept nogil
    cdef inline int _arrival(self, long long move) noexcept nogil
    @cython.locals(before=cython.longlong)
    cdef inline Py_ssize_t _place(self, int source, int arrival, int ply, int setting) noexcept nogil
