cimport cython

from crossboard.formats.pgn cimport wrapping
from crossboard.kernel.san cimport SanWriter
from crossboard.kernel.text cimport Text
from crossboard.kernel.tree cimport Tree
from crossboard.record.clock cimport Clocks
from crossboard.referee.walk cimport Walk
from crossboard.rules cimport actions
from crossboard.rules.board cimport BaseBoard

cdef int WIDTH, ENTER, MOVE

@cython.final
cdef class MoveWriter:
    cdef BaseBoard board
    cdef Tree tree
    cdef Clocks clocks
    cdef SanWriter san_writer
    cdef Text text
    cdef str notation
    cdef readonly list lost
    cdef bint is_timed, needs_number
    cdef Py_ssize_t column, word_start

    @cython.locals(tree=Tree, walk=Walk, event=int, node=int)
    cpdef moves(self, int stop)
    cpdef remarks(self, list texts)
    cpdef str finish(self, str result, list footer)
    @cython.locals(wide=Py_ssize_t)
    cdef int _move(self, long long move) except -1
    @cython.locals(tree=Tree)
    cdef int _notes(self, int node, bint is_variation) except -1
    @cython.locals(micros=cython.longlong)
    cdef int _time(self, double seconds, Clocks clocks) except -1
    @cython.locals(comment=str, safe=str, has_lines=bint, longest=Py_ssize_t, wide=Py_ssize_t)
    cdef int _comments(self, list comments) except -1
    cdef int _end_variation(self, int node, bint is_whole) except -1
    @cython.locals(lines=list)
    cdef int _wrap(self, str text) except -1
    @cython.locals(line=str)
    cdef int _lines(self, list lines) except -1
    cdef int _word(self, str word) except -1
    cdef int _begin_word(self) except -1
    cdef int _end_word(self, Py_ssize_t extra_bytes) except -1

cdef int _sixtieths(int number) noexcept
