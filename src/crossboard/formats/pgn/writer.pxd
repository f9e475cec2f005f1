cimport cython

from crossboard.formats cimport exporting
from crossboard.formats.pgn.header cimport Statement, TagSection
from crossboard.formats.pgn.move_writer cimport MoveWriter
from crossboard.kernel.tree cimport Tree
from crossboard.record.clock cimport Clocks

@cython.locals(
    writer=MoveWriter, section=TagSection, statement=Statement, tree=Tree, is_timed=bint
)
cpdef write(record)
@cython.locals(clocks=Clocks, tree=Tree)
cdef Clocks _clocks_to_read(record)
