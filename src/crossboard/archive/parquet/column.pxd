cimport cython

from crossboard.kernel cimport native
from crossboard.kernel.native cimport Writable
from crossboard.kernel.text cimport Text

cdef unsigned long long _SIGN

@cython.final
cdef class Column:
    cdef bytearray memory, validity
    cdef long long* integers
    cdef double* floats
    cdef Writable bits
    cdef Text text
    cdef Py_ssize_t rows, capacity

    cdef int add_integer(self, long long value) except -1
    cdef int add_key(self, unsigned long long key) except -1
    cdef int add_float(self, double value) except -1
    cdef int end_text(self) except -1
    cdef int add_text(self, bytes value) except -1
    cdef int add_last_text_of(self, Column other) except -1
    cdef int add_null(self) except -1
    cdef inline int _add_row(self, bint is_valid) except -1
