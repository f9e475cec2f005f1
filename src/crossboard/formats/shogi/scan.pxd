cdef int MAX_PLIES
cdef tuple SIDES
cdef object Step

cpdef tuple csa(str text, Py_ssize_t at, Py_ssize_t line, list steps)
cpdef tuple kif(str text, Py_ssize_t at, Py_ssize_t line, list steps, first_number)
cdef Py_ssize_t _numbered(str text, Py_ssize_t start, Py_ssize_t line, list steps, due)
cdef Py_ssize_t _unnumbered(str text, Py_ssize_t at, Py_ssize_t line, list steps)
cdef Py_ssize_t _move_end(str text, Py_ssize_t at) noexcept
cdef Py_ssize_t _past_spaces(str text, Py_ssize_t at) noexcept
cdef Py_ssize_t _digits_end(str text, Py_ssize_t start) noexcept
cdef double _number(str text, Py_ssize_t start, Py_ssize_t end) noexcept
