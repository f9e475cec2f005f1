cimport cython

from crossboard.formats.pgn cimport strict_moves, tokens
from crossboard.formats.pgn.lexer cimport Lexer
from crossboard.formats.pgn.move_reader cimport Source
from crossboard.formats.pgn.tag_reader cimport Declared
from crossboard.kernel.native cimport Padded
from crossboard.rules.board cimport BaseBoard
from crossboard.rules.position_matcher cimport PositionMatcher

cdef int MAX_PLIES

@cython.locals(word=bytes, is_whole=bint)
cdef bint lacks_a_word(Lexer lexer, tuple words) except -1
@cython.locals(declared=Declared, lexer=Lexer, is_sure=bint)
cdef settled(Source source, prefilter)
cdef bint _ends_with_result(Padded data, Py_ssize_t end) noexcept
@cython.locals(kind=int, file=Py_ssize_t, is_square=bint)
cdef bint _opens_like_chess(Lexer lexer) except -1
@cython.locals(initial=int, at=Py_ssize_t, matched=Py_ssize_t)
cdef bint _has_word(Padded data, Py_ssize_t end, bytes word) except -1
@cython.locals(board=BaseBoard, letters=tuple, matcher=PositionMatcher, kind=int, is_played=bint)
cdef bint _never_finds(Source source, Lexer lexer, prefilter) except -1
@cython.locals(kind=int)
cdef int _past_notes(Lexer lexer) except -1
