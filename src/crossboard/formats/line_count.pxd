cimport cython

cpdef count_lines(bytes data)

@cython.locals(at=cython.Py_ssize_t, count=cython.uint, here=cython.uchar, after=cython.uchar)
cpdef Py_ssize_t count_bare_returns(bytes data) except -1

@cython.locals(at=cython.Py_ssize_t, newlines=cython.uint)
cpdef Py_ssize_t line_ends_in(bytes data, Py_ssize_t start, Py_ssize_t end) except -1
