cimport cython

from crossboard.kernel.text cimport Text

cpdef str text_of(dict tags, tuple roster, dict repeated)
@cython.locals(text=Text, value=str, start=Py_ssize_t, index=Py_ssize_t)
cdef str _lines(dict tags, tuple roster)
cdef _fill_roster(dict tags, tuple roster)
cpdef mend_dates(dict tags)
