cimport cython

from crossboard.kernel.codes cimport Padded

cdef Py_ssize_t _past_spaces(Padded data, Py_ssize_t index) noexcept
cdef Py_ssize_t _line_end(Padded data, Py_ssize_t index) noexcept
@cython.locals(character=int)
cdef Py_ssize_t _name_end(Padded data, Py_ssize_t index) noexcept
@cython.locals(name=Py_ssize_t, end=Py_ssize_t, character=int)
cdef Py_ssize_t _tag_end(Padded data, Py_ssize_t index) noexcept
cdef bint _starts_anew(Padded data, Py_ssize_t index) except -1
@cython.locals(index=Py_ssize_t, end=Py_ssize_t, character=int, in_tags=bint, starts=list, data=Padded, kept=bytes)
cpdef list game_starts(str text)
@cython.locals(
    index=Py_ssize_t, end=Py_ssize_t, name=Py_ssize_t, name_end=Py_ssize_t, last=Py_ssize_t,
    count=Py_ssize_t, value=str,
)
cpdef tuple read_tags(str text, Padded data)
