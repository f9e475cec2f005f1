cimport cython

from crossboard.formats.pgn cimport game, prefiltering, tag_reader
from crossboard.formats.pgn.lexer cimport Lexer, lexer_of
from crossboard.formats.pgn.move_reader cimport Source
from crossboard.kernel cimport native

@cython.locals(
    lexer=Lexer, index=Py_ssize_t, declared=tag_reader.Declared, may_be_position=bint, source=Source
)
cdef _read(str text, line, options)
