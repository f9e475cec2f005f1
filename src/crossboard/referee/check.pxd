from crossboard.referee.validator cimport Validator
from crossboard.referee cimport validator
