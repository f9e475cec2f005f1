cdef bint _starts_comment(str text, Py_ssize_t index) noexcept
cdef Py_ssize_t _line_end(str text, Py_ssize_t index) noexcept
cpdef Py_ssize_t skip_blank(str text, Py_ssize_t index)
cpdef Py_ssize_t value_end(str text, Py_ssize_t index)
