cimport cython

from crossboard.kernel cimport codes, diagram, moves
from crossboard.kernel.native cimport Padded

cdef dict _encoded, _spelt

cdef (int, Py_ssize_t) _square(Padded data, Py_ssize_t index) noexcept
@cython.locals(operator=int)
cdef (long long, Py_ssize_t) scan(Padded data, Py_ssize_t start) noexcept
@cython.locals(text=str)
cpdef long long encode(action)
cpdef str spell(long long move)
@cython.locals(is_odd_drop=bint)
cdef bint is_spelt_back(long long written) noexcept
