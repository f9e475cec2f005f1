cimport cython

from crossboard.kernel cimport numbering
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.text cimport Text
from crossboard.kernel.tree cimport Tree
from crossboard.referee.walk cimport Walk

cdef long long _LONGEST_TIME, _KIF_MOVE_COLUMNS, _ROOM, MOVE
cdef list _CODES, _NAMES, _SQUARES
cdef bytes _SAME, _PROMOTES, _DROP, _PASS

cpdef list safe_lines(str text)
@cython.locals(lines=str, line=str)
cpdef str marked(str mark, list texts)
@cython.locals(text=Text)
cpdef str kif_move(int origin, int target, int kind, bint promotes, int last_target)
cdef void _put(Text text, int character) noexcept
@cython.locals(byte=cython.uchar)
cdef void _put_all(Text text, bytes data) noexcept
cdef void _put_digits(Text text, long long number) noexcept
cdef void _put_kif_move(Text text, int origin, int target, int kind, bint promotes, int last_target)
@cython.locals(least=cython.longlong, _=int)
cdef void _put_number(Text text, long long number, int width, int filler) noexcept

cdef class Output:
    cdef Tree tree
    cdef readonly bint is_timed
    cdef readonly Text text
    cdef readonly set lost
    cdef public dict notes

    cpdef add_moves(self, Walk walk, Machine machine)
    cdef void _add_last_move(self, Machine machine, int node)
    cpdef void add(self, str words)
    cpdef void add_notes(self, int node)

cdef class CsaOutput(Output):
    cdef readonly bint has_fractions, has_pass

    @cython.locals(origin=int, target=int, kind=int, _promotes=bint)
    cdef void _add_last_move(self, Machine machine, int node)
    cpdef void add_move(self, bint is_second, int origin, int target, int kind)
    @cython.locals(whole=cython.longlong)
    cpdef void add_time(self, double seconds)

cdef class KifOutput(Output):
    cdef long long first_number
    cdef dict spent

    @cython.locals(origin=int, target=int, kind=int, promotes=bint, number=cython.longlong)
    cdef void _add_last_move(self, Machine machine, int node)
    cpdef void add_line(self, long long number, str words, double seconds, bint has_fork)
    cdef Py_ssize_t _start_line(self, long long number) except -1
    @cython.locals(columns=cython.longlong, at=Py_ssize_t, _=cython.longlong)
    cdef void _end_line(self, long long number, Py_ssize_t start, double seconds, bint has_fork)
    @cython.locals(whole=cython.longlong, spent=cython.longlong)
    cdef void _add_time(self, long long number, double seconds)
    cdef void _put_part(self, int before, long long number, int filler) noexcept
