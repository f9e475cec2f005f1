cimport cython

cdef class Record:
    cdef public object setup, status, winner, draw_offered_by, game_tree
    cdef public object extra, problems, source, index, line
    cdef public object _facts, _sides, _unread, _views

    cpdef _take(self, Record other)

cpdef bint is_cut_short(Record record) except -1
