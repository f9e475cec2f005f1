cpdef tuple terms_of(record)
cpdef list oddities(record)
