cimport cython

from crossboard.kernel cimport native, pan
from crossboard.kernel.machine cimport Machine

cdef long long _MOST_KNOWN
cdef long long _entries[32768]
cdef list _known

cdef action_of(long long move)
cdef Py_ssize_t _slot(long long move) noexcept
@cython.locals(found=list)
cdef list generated(Machine machine, int stage)
