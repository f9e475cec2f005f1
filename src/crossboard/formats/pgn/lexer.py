"""PGN's one lexer. Every character of an archive passes through here, and no token is an object.

The standard is at https://www.saremba.de/chessgml/standards/pgn/pgn-complete.htm.
"""

import re

from crossboard.formats.pgn import patterns, sloppy_tags, tokens
from crossboard.kernel import native
from crossboard.limits import read_number
from crossboard.patterns import lazy

_PLAIN_RESULTS = frozenset(("1-0", "0-1", "1/2-1/2", "*"))
_BACKSLASH = lazy(r'\\([\\"])')
_ASIDE = lazy(r"\((?:=|[!?]{1,2}|[+.DN]|e\.?p\.?)\)")
_END, _BETWEEN = patterns.WORD_END, patterns.BETWEEN_WORDS
_UNUSUAL = lazy(
    rf"(?P<RESULT>{patterns.RESULT})\.?{_END}"
    r"|\\?\$(?P<NAG>[0-9]++)"
    # WXF's 17.6 is a move, though it starts as a move's number does.
    rf"|(?!\d\d\.\d{_END}|0000)(?P<NUMBER>\d++)(?:[.．…、]++(?: ?\.\.\.| ?…)?|{_END})"
    rf"|(?P<IDLE>[.…]++|e\.?p\.?{_END}|e\.p\.|[,+#†‡]{_END})"
    r"|(?P<STRAY>[}\]]++)"
    rf"|(?P<WORD>[^{_BETWEEN}]{{2}}[进進退平].|(?>[^{_BETWEEN}$!?,…½\\]|\\(?!\$))++"
    r"(?:(?<=[18])\([A-Z]\)[+#]?)?|.)",
    re.DOTALL,
)


class Lexer:
    """The token in hand is `text[start:end]`, and the one before it ended at `previous_end`. Set
    `end` to go on from another place. `data` is the text as `native.padded` gives it."""

    def __init__(self, text: str, padded: bytes, index: int = 0) -> None:
        self.text, self.padded, self.data = text, padded, padded
        self.previous_end = self.start = self.end = index
        self.number = 0  # This is the value of a NUMBER or a NAG.
        # These are a tag's.
        self.name_start = self.name_end = self.value_start = self.value_end = 0
        self.repaired: tuple[str, str, int] | None = None

    def token(self) -> str:
        return self.text[self.start : self.end]

    def next(self) -> int:
        """Go on to the next token, and give its kind."""
        data = self.data
        index = self.previous_end = self.end
        while data[index] in b" \n":
            index += 1
        self.start, self.end, character = index, index + 1, data[index]
        if ord("A") <= character & ~32 <= ord("Z"):
            return self._word(index)
        if ord("0") <= character <= ord("9") or character == ord("*"):
            return self._numeral(index)
        if character == ord("{"):
            return self._comment(index + 1)
        if character == ord("["):
            return tokens.BRACKET
        if character == ord("("):
            aside = _ASIDE.match(self.text, index) if data[index + 1] in b"=!?+.DNe" else None
            self.end = aside.end() if aside else index + 1
            return tokens.ASIDE if aside else tokens.OPEN
        if character == ord(")"):
            return tokens.CLOSE
        if character in b"!?":
            while data[self.end] in b"!?":
                self.end += 1
            return tokens.SYMBOLS
        if character == ord("$") and ord("0") <= data[index + 1] <= ord("9"):
            self.end = self.read_digits(index + 1)
            return tokens.WORD if ord("0") <= data[self.end] <= ord("9") else tokens.NAG
        if character == ord(";") or (character == ord("%") and self._starts_line(index)):
            self.end = native.find_any(data, index, b"\n")
            return tokens.LINE_COMMENT if character == ord(";") else tokens.ESCAPE
        if not character:
            self.end = index
            return tokens.END
        return self._word(index)

    def reread(self) -> int:
        """Look again at a BRACKET that is no tag, or at a WORD that is no strict move. It may be a
        number or a result in an unusual spelling, and it may end elsewhere."""
        match = _UNUSUAL.match(self.text, self.start)
        assert match and match.lastgroup  # Any character is a word.
        self.end, name = match.end(), match.lastgroup
        if name in ("NUMBER", "NAG"):
            self.number = min(read_number(match[name]), 10**18)
        kind: int = getattr(tokens, name)
        return kind

    def has_ellipsis(self) -> bool:
        """Whether the NUMBER in hand has the dots that stand for the first side's move."""
        last, after = self.end - 1, self._past_blanks(self.end)
        has_dots = self.data[max(last - 1, 0)] == ord(".") or self.data[after] == ord(".")
        return has_dots or self.text[last] == "…" or self.text.startswith("…", after)

    def _starts_line(self, index: int) -> bool:
        return not index or self.data[index - 1] == ord("\n")

    def _word(self, index: int) -> int:
        data = self.data
        index += 1
        while data[index] not in b" \n{}();$!?\0":
            index += 1
        is_promotion = data[index] == ord("(") and data[index + 2] == ord(")")  # Some write e8(Q).
        self.end = index + 3 if is_promotion and data[index - 1] in b"18" else index
        return tokens.WORD

    def read_digits(self, start: int) -> int:
        """Read up to nine into `number`, and give their end."""
        index, number = start, 0
        while ord("0") <= self.data[index] <= ord("9") and index < start + 9:
            number = number * 10 + self.data[index] - ord("0")
            index += 1
        self.number = number
        return index

    def _numeral(self, start: int) -> int:
        dots = index = self.read_digits(start)
        while self.data[index] == ord("."):
            index += 1
        following = self.data[index]
        if index > dots and self.number and following < 128 and following not in b"0123456789":
            self.end = index
            return tokens.NUMBER
        self._word(start)
        return tokens.RESULT if self.token() in _PLAIN_RESULTS else tokens.WORD

    def _comment(self, index: int) -> int:
        index = native.find_any(self.data, index, b"}\n")
        while self.data[index] == ord("\n") and not self.starts_anew(index + 1):
            index = native.find_any(self.data, index + 1, b"}\n")
        is_closed = self.data[index] == ord("}")
        self.end = index + is_closed
        return tokens.COMMENT if is_closed else tokens.UNCLOSED

    def starts_anew(self, index: int) -> bool:
        """Whether [Event " stands here after an empty line, which always starts a game."""
        if index < 2 or self.data[index] != ord("[") or self.data[index - 1] != ord("\n"):
            return False
        before = index - 2
        while before and self.data[before] == ord(" "):
            before -= 1
        return self.data[before] == ord("\n") and self.text.startswith('[Event "', index)

    def skip_variation(self) -> bool:
        """Go on to just before the ) that closes the variation in hand, if there is one."""
        depth = 0
        while depth >= 0:
            self.end = native.find_any(self.data, self.end, b"{;%()")
            kind = self.next()
            if kind == tokens.END:
                return False
            depth += (kind == tokens.OPEN) - (kind == tokens.CLOSE)
        self.end = self.start
        return True

    # Tags

    def take_tag(self, follows_tag: bool) -> bool:
        """If a tag starts with the token in hand, make all of that the token."""
        first, self.repaired = self.data[self.start], None
        if first == ord("[") and self._take_well_formed_tag():
            return True
        if first not in b"0123456789{;%*\0":
            is_among_tags = follows_tag and not self.follows_empty_line()
            self.repaired = sloppy_tags.tag_at(self.text, self.start, is_among_tags)
        if self.repaired is not None:
            self.end = self.repaired[2]
        return self.repaired is not None

    def tag_name(self) -> str:
        if self.repaired is not None:
            return self.repaired[0]
        return self.text[self.name_start : self.name_end]

    def tag_value(self) -> str:
        if self.repaired is not None:
            return self.repaired[1]
        value = self.text[self.value_start : self.value_end]
        return _BACKSLASH.sub(r"\1", value) if "\\" in value else value

    def follows_empty_line(self) -> bool:
        has_room = self.start - self.previous_end > 1
        return has_room and self.text.count("\n", self.previous_end, self.start) > 1

    def _take_well_formed_tag(self) -> bool:
        """Programs forget to escape quotes and backslashes, so only "] can end a value."""
        data, has_bracket = self.data, False
        index = self.name_start = self._past_blanks(self.start + 1)
        while data[index] not in b' \n"[]\0':
            index += 1
        self.name_end, index = index, self._past_blanks(index)
        if index == self.name_start or data[index] != ord('"') or data[self.name_end - 1] in b":=":
            return False
        self.value_start = index + 1
        while True:
            index += 1
            if data[index] not in b'"\\[\n\0':
                continue
            if data[index] in b"\n\0":
                return False
            has_bracket |= data[index] == ord("[")
            is_escaped = data[index] == ord("\\") and data[index + 1] in b'\\"'
            index += is_escaped
            end = self._past_blanks(index + 1) + 1
            is_closed = data[index] == ord('"') and data[end - 1] == ord("]")
            if is_closed and (not is_escaped or data[self._past_blanks(end)] in b"\n\0"):
                break
        if data[end] == ord("]"):
            return False
        if has_bracket and sloppy_tags.holds_a_tag(self.text[self.start + 1 : index]):
            return False
        self.value_end, self.end = index, end
        return True

    def _past_blanks(self, index: int) -> int:
        while self.data[index] == ord(" "):
            index += 1
        return index


def lexer_of(text: str) -> Lexer:
    return Lexer(text, native.padded(text))
