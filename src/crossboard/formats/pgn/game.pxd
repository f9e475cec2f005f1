cimport cython

from crossboard.formats.pgn.moves cimport MoveText

@cython.locals(moves=MoveText)
cdef _read_as(source, dialect)
cdef _conclude(record, MoveText moves, dict tags)
