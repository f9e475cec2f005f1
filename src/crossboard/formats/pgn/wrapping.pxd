cimport cython

from crossboard.kernel cimport native
from crossboard.kernel.native cimport Padded

cdef int _WIDTH

@cython.locals(
    found=list, start=Py_ssize_t, index=Py_ssize_t, kept=Py_ssize_t, end=Py_ssize_t, is_full=bint
)
cpdef list lines(str text, Py_ssize_t column)
@cython.locals(line_end=Py_ssize_t, index=Py_ssize_t, before=Py_ssize_t)
cdef Py_ssize_t _last_fitting_word(str text, Py_ssize_t start, Py_ssize_t limit) except -1
@cython.locals(parts=list, is_full=bint, line_start=Py_ssize_t, line_end=Py_ssize_t)
cdef str part(str text, Padded data, Py_ssize_t start, Py_ssize_t end, bint is_wrapped)
@cython.locals(length=Py_ssize_t)
cdef bint _is_full(str text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t word_end) noexcept
@cython.locals(
    index=Py_ssize_t, following=Py_ssize_t, first=Py_UCS4, is_command=bint, is_like_tag=bint
)
cdef Py_ssize_t _word_end(str text, Py_ssize_t start) noexcept
cdef inline Py_ssize_t _run_end(str text, Py_ssize_t index) noexcept
cdef inline bint _has_neighbour(str text, Py_ssize_t index) noexcept
cdef inline Py_UCS4 _at(str text, Py_ssize_t index) noexcept
@cython.locals(index=Py_ssize_t)
cdef bint _is_name(str text, Py_ssize_t start, Py_ssize_t end) noexcept
