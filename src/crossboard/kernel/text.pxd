cimport cython

from crossboard.kernel cimport codes, native
from crossboard.kernel.native cimport Padded, Writable

# A void function that may raise costs a call to find out if it has, so these return a number.
@cython.final
cdef class Text:
    cdef readonly bytearray memory
    cdef Writable data
    cdef readonly Py_ssize_t length
    cdef Py_ssize_t capacity

    cdef int reserve(self, Py_ssize_t count) except -1
    cdef int _grow(self, Py_ssize_t capacity) except -1
    cdef int put(self, int character) except -1
    cdef int add(self, bytes data) except -1
    cdef int add_part(self, Padded data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(start=Py_ssize_t)
    cdef Py_ssize_t add_text(self, str text) except -1
    cdef int spell(self, int letters) except -1
    cdef int number(self, long long number) except -1
    cdef int square(self, int cell) except -1
    cpdef str take(self)
