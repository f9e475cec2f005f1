cimport cython

from crossboard.kernel cimport make
from crossboard.kernel.diagram cimport Diagram
from crossboard.kernel.state cimport State
from crossboard.search cimport units
from crossboard.search.evaluation cimport Evaluator
from crossboard.search.nnue cimport Accumulator

@cython.final
cdef class Tracer:
    cdef State state
    cdef Evaluator evaluator
    cdef Accumulator accumulator
    cdef readonly float[::1] counts
    cdef readonly int[::1] stages, rows, ends

    @cython.locals(end=Py_ssize_t, diagram=Diagram)
    cpdef trace(self, list feens)
