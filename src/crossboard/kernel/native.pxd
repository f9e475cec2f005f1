from cpython.pystate cimport PyThreadState
from libc.string cimport strcspn, strstr

include "padded.pxi"  # which setup.py writes

cdef extern from "Python.h":
    PyThreadState* release_gil "PyEval_SaveThread"()
    void take_gil "PyEval_RestoreThread"(PyThreadState* thread)
    long long* integers_in "(long long*)PyByteArray_AS_STRING"(bytearray memory)
    double* floats_in "(double*)PyByteArray_AS_STRING"(bytearray memory)

cdef inline Py_ssize_t find_any(const unsigned char* data, Py_ssize_t index, char* wanted) noexcept:
    return index + strcspn(<const char*>data + index, wanted)

cdef inline Py_ssize_t find_text(const unsigned char* data, Py_ssize_t index, char* wanted) noexcept:
    cdef const char* found = strstr(<const char*>data + index, wanted)
    return found - <const char*>data if found else -1
