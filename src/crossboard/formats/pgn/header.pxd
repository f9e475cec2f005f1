cimport cython

from crossboard.formats.pgn cimport export_form
from crossboard.formats.pgn.tag_reader cimport UnreadTags
from crossboard.record.model cimport Record
from crossboard.rules.board cimport BaseBoard

@cython.final
cdef class Statement:
    cdef object notation, held, lost, roster, removed
    cdef dict changed

@cython.final
cdef class TagSection:
    cdef Statement statement
    cdef str text
    cdef list remarks
    cdef bint is_as_read

    cdef tuple _as_read(self, UnreadTags unread, Record record, BaseBoard board, report)
