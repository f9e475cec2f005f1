cimport cython

from crossboard.formats cimport line_count
from crossboard.record.model cimport Record

@cython.locals(record=Record)
cdef Record _read_game(block, reader, str text, line)
