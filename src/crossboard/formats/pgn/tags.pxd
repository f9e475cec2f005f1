cpdef dict with_usual_names(dict tags)
cpdef fill_in(dict meta, dict sides, dict tags)
cdef str _with_time(str date, str time, str zone)
