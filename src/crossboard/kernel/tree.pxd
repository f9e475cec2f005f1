cimport cython
from libc.stdint cimport int64_t

from crossboard.kernel cimport moves, native, pan
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.native cimport Padded

cdef int MAX_PLIES, WORDS, PARENT, CHILD, LAST_CHILD, SIBLING, PLY, MAIN

cdef class Visitor:
    cdef readonly bint is_done

    cpdef bint visit(self, Machine machine, double seconds) except -1

@cython.final
cdef class Tree:
    cdef bytearray memory
    cdef long long* words
    cdef double* floats
    cdef int* numbers
    cdef int size, capacity
    cdef readonly int length, count
    cdef long long changes
    cdef public dict comments, glyphs, extra, openings, names, endings, unread, texts
    cdef public object verdict

    cdef int _reserve(self, Py_ssize_t capacity) except -1
    cdef int _use(self, bytearray memory) except -1
    cdef inline int _get(self, Py_ssize_t node, int field) noexcept
    cdef inline void _set(self, Py_ssize_t node, int field, int value) noexcept
    cdef inline Py_ssize_t _known(self, Py_ssize_t node) except -1
    cpdef int parent(self, int node) except -2
    cpdef int child(self, int node) except -1
    cpdef int sibling(self, int node) except -1
    cpdef int ply(self, int node) except -1
    cpdef bint is_main(self, int node) except -1
    cpdef int64_t written(self, int node) except? -1
    cpdef bint is_move(self, int node) except -1
    cpdef str action(self, int node)
    cpdef double seconds(self, int node) except? -1
    cpdef list children(self, int node, bint with_empty=*)
    cpdef list comments_after(self, int node)
    cpdef int node_at(self, Py_ssize_t ply) except -1
    cpdef int end(self) noexcept
    @cython.locals(ply=int, node=int)
    cpdef list main_line(self, int start=*)
    cpdef bint has_times(self) noexcept
    cpdef bint has_variations(self) noexcept
    @cython.locals(depths=list, node=int, parent=int)
    cpdef int nesting(self) except -1
    cpdef Py_ssize_t play(self, Machine machine, Py_ssize_t stop, Visitor visitor) except -1
    cpdef int add(self, int parent, long long written, double seconds) except -1
    cdef inline int _new(self, int parent, long long written, double seconds, int ply) except -1
    cpdef int add_played(self, int parent, Machine machine, double seconds) except -1
    cdef int set_played(self, int node, Machine machine) except -1
    cpdef int add_action(self, int parent, str action, double seconds=*) except -1
    cdef Py_ssize_t add_pan(self, Padded data, Py_ssize_t start) except -1
    cpdef int set_seconds(self, int node, double seconds) except -1
    @cython.locals(following=int, child=int, has_new_first=bint)
    cpdef int set_children(self, int node, list children) except -1
    @cython.locals(node=int)
    cdef int _remove(self, int top) except -1
    @cython.locals(node=int)
    cpdef list below(self, int top)
    cpdef int copy_notes(self, int node, Tree other, int source) except -1
    cpdef int add_copy(self, int parent, Tree other, int source) except -1
