cimport cython

from crossboard.formats cimport building
from crossboard.formats.pgn.move_reader cimport MoveReader, Source
from crossboard.formats.pgn.tag_reader cimport Declared, UnreadTags
from crossboard.kernel cimport native
from crossboard.record.model cimport Record

@cython.locals(declared=Declared, record=Record)
cpdef read_game(Source source)
@cython.locals(
    declared=Declared, reader=MoveReader, misfit=Py_ssize_t, has_elapsed=bint, record=Record
)
cdef Record _read_as(Source source, dialect)
@cython.locals(reader=MoveReader)
cdef MoveReader _timed_by_elapsed(Source source, dialect)
@cython.locals(controls=building.Controls, fitted=Py_ssize_t)
cdef Py_ssize_t _time_by_readings(MoveReader reader) except -2
@cython.locals(declared=Declared, ended=str, tagged=str, record=Record)
cdef _conclude(MoveReader reader)
