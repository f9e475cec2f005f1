cdef bytes _json_line(report)
