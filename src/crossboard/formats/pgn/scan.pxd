cimport cython

from crossboard.kernel.native cimport Padded

cdef Py_ssize_t _past_spaces(Padded data, Py_ssize_t index) noexcept
cdef Py_ssize_t _line_end(Padded data, Py_ssize_t index) noexcept
cdef Py_ssize_t _name_end(Padded data, Py_ssize_t index) noexcept
cdef Py_ssize_t _tag_end(Padded data, Py_ssize_t index) noexcept
cdef bint _starts_anew(Padded data, Py_ssize_t index) except -1
@cython.locals(data=Padded, kept=bytes, in_tags=bint)
cpdef list game_starts(str text)
cpdef tuple read_tags(str text, Padded data)
