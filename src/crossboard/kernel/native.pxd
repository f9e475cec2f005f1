from cpython.pystate cimport PyThreadState

include "padded.pxi"  # which setup.py writes

cdef extern from "Python.h":
    PyThreadState* release_gil "PyEval_SaveThread"()
    void take_gil "PyEval_RestoreThread"(PyThreadState* thread)
    long long* integers_in "(long long*)PyByteArray_AS_STRING"(bytearray memory)
    double* floats_in "(double*)PyByteArray_AS_STRING"(bytearray memory)
