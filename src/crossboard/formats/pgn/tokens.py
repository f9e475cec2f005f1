"""The kinds of token that the lexer gives. Compiled code has them as C's constants."""

END = 0
WORD = 1  # This is a move, or anything that has no kind of its own.
NUMBER = 2  # It includes its dots.
COMMENT = 3  # It stands in braces.
UNCLOSED = 4  # This is a comment with no closing brace.
LINE_COMMENT = 5  # It runs from a ; to the end of the line.
ESCAPE = 6  # This is a line that starts with %.
OPEN = 7
CLOSE = 8
NAG = 9  # $14
SYMBOLS = 10  # This is a run of ! and ?.
ASIDE = 11  # The parentheses of (=) or (!?) make no variation.
RESULT = 12
BRACKET = 13  # A [ may start a tag.
IDLE = 14  # A comma or e.p. says nothing.
STRAY = 15  # This is a } or ] that closes nothing.
