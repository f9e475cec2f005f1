cdef _read_as(source, dialect)
cdef _conclude(record, moves, dict tags)
