cimport cython

from crossboard.kernel cimport native
from crossboard.search cimport units

# Choosing at load time needs GCC and glibc. Elsewhere x86-64 has SSE2, and ARM always has NEON.
cdef extern from *:
    """
    #if defined(__PYX_HAVE__crossboard__search__layers) && defined(__x86_64__) \\
        && defined(__GLIBC__) && !defined(__clang__) && !defined(CROSSBOARD_SCALAR)
    #pragma GCC optimize("no-loop-unroll-and-jam") /* That would keep the lanes from vectors. */
    #if __GNUC__ >= 12
    #define CLONED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
    #else
    #define CLONED __attribute__((target_clones("avx2", "default")))
    #endif
    CLONED static void layers_accumulate(
        int*, Py_ssize_t, const signed char*, const int*, int, Py_ssize_t, int
    );
    CLONED static int layers_activate(const int*, Py_ssize_t, const int*, Py_ssize_t, Py_ssize_t);
    #endif
    """

@cython.locals(lanes=cython.p_int, sign=int, start=Py_ssize_t, first=Py_ssize_t, lane=Py_ssize_t)
cdef void accumulate "layers_accumulate"(int* sums, Py_ssize_t at, const signed char* weights, const int* rows, int count, Py_ssize_t width, bint is_afresh) noexcept nogil
@cython.locals(total=int, clipped=int, full=int)
cdef int activate "layers_activate"(const int* sums, Py_ssize_t at, const int* outputs, Py_ssize_t start, Py_ssize_t width) noexcept nogil
