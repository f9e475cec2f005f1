"""The kinds of token that the lexer gives. Compiled code has them as C's constants."""

END = 0
WORD = 1  # a move, or anything that has no kind of its own
NUMBER = 2  # with its dots
COMMENT = 3  # in braces
UNCLOSED = 4  # a comment with no closing brace
LINE_COMMENT = 5  # from a ; to the end of the line
ESCAPE = 6  # a line that starts with %
OPEN = 7
CLOSE = 8
NAG = 9  # $14
SYMBOLS = 10  # a run of ! and ?
ASIDE = 11  # such as (=) or (!?), which is no variation
RESULT = 12
BRACKET = 13  # a [, which may start a tag
IDLE = 14  # such as e.p. or a comma, which says nothing
STRAY = 15  # a } or ] that closes nothing
