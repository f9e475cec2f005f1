cimport cython

from crossboard.record.clock cimport Clock
from crossboard.referee cimport script as scripts
from crossboard.kernel.machine cimport Machine

cdef list _idle_machines

@cython.locals(
    script=scripts.Script, machine=Machine, first=Clock, second=Clock, meta=dict, mover=int
)
cpdef fast_report(record, bint allow_pass)
cdef _judge(record, setup, Machine machine, to_move)
