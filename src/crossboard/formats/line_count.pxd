cimport cython

@cython.locals(byte=cython.uchar, newlines=cython.uint)
cpdef count_lines(bytes data)

@cython.locals(at=cython.Py_ssize_t, count=cython.uint, here=cython.uchar, after=cython.uchar)
cpdef Py_ssize_t count_bare_returns(bytes data) except -1
