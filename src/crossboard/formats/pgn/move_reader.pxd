cimport cython

from crossboard.formats cimport building
from crossboard.formats.pgn cimport strict_moves, tokens, wrapping
from crossboard.formats.pgn.lexer cimport Lexer
from crossboard.formats.pgn.tag_reader cimport Declared, UnreadTags
from crossboard.kernel cimport native
from crossboard.kernel.machine cimport Machine
from crossboard.kernel.native cimport Padded
from crossboard.kernel.tree cimport Tree
from crossboard.record.model cimport Record
from crossboard.rules.board cimport BaseBoard

cdef int MAX_ITEMS, MAX_NESTING, NO_MOVE

@cython.final
@cython.no_gc
cdef class Source:
    cdef readonly str text, header
    cdef bytes padded
    cdef readonly Py_ssize_t index, line
    cdef readonly Declared declared
    cdef bint is_careful

@cython.final
@cython.no_gc
cdef class MoveReader:
    cdef readonly Source source
    cdef readonly Lexer lexer
    cdef readonly BaseBoard board
    cdef readonly object dialect
    cdef readonly long long numbering
    cdef readonly bint checks_numbers
    cdef public bint spaces_letters
    cdef Record record
    cdef Tree tree
    cdef Machine machine
    cdef tuple letters
    cdef bytes command
    cdef str result
    cdef list glyphs_for_next, forks
    cdef bint is_xiangqi, is_opening
    cdef int node, timed
    cdef double seconds
    cdef Py_ssize_t line_ends, counted

    @cython.locals(template=building.Template)
    cdef _begin(self, Source source)
    @cython.locals(lexer=Lexer, count=int, kind=int)
    cdef _read(self)
    @cython.locals(lexer=Lexer)
    cdef bint _take(self, int kind) except -1
    @cython.locals(letters=tuple)
    cdef inline bint _play_strictly(self) except -1
    cdef inline int _add_move(self) except -1
    @cython.locals(number=cython.longlong, ply=cython.longlong)
    cdef _check_number(self)
    cdef _add_glyphs(self, list glyphs, bint may_lead)
    cdef int _settle_glyphs(self) except -1
    @cython.locals(
        text=str, data=Padded, is_wrapped=bint, is_due=bint, command=bytes, at=Py_ssize_t,
        past=Py_ssize_t, before=str, after=str,
    )
    cdef _take_comment(self, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(
        data=Padded, seconds=double, scale=double, parts=int, start=Py_ssize_t, _=Py_ssize_t
    )
    cdef Py_ssize_t _time_at(self, Py_ssize_t index) noexcept
    @cython.locals(table=dict)
    cdef int _add_comment(self, str text) except -1
    @cython.locals(machine=Machine, head=int)
    cdef bint _open(self) except -1
    @cython.locals(machine=Machine, head=int)
    cdef int _close(self) except -1
    @cython.locals(lexer=Lexer, kind=int, lines=list)
    cdef int _read_footer(self) except -1
