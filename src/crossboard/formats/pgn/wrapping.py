"""Breaking comments into lines, and joining them again.

A comment that was wrapped here has a space after its { but none before its }. Its lines are broken
only where the next word would not fit. So a break in such a place is read as a space, and any other
as the author's own. Where one of those falls at a full line, a space stands before it.
"""

from crossboard.kernel import native

WIDTH = 79
_WIDTH = WIDTH  # Compiled, this one is C's.


def lines(text: str, column: int) -> list[str]:
    """A text's lines, of which the first starts at `column`."""
    found = []
    start, index = -column, 0
    kept = 0  # This is where the line's own text starts.
    while index < len(text):
        if index == kept:
            index = _last_fitting_word(text, index, start + _WIDTH)
        end = _word_end(text, index)
        if text[index] == "\n":
            is_full = _is_full(text, start, index, _word_end(text, index + 1))
            found.append(text[kept:index] + " " if is_full else text[kept:index])
            start = kept = index + 1
        elif index > kept + 1 and text[index - 2] != " " and _is_full(text, start, index - 1, end):
            found.append(text[kept : index - 1])
            start = kept = index
        index = max(end, index + 1)
    found.append(text[kept:])
    return found


def _last_fitting_word(text: str, start: int, limit: int) -> int:
    """Where a word surely starts that has no break before it, so that those need no look."""
    line_end = text.find("\n", start, max(limit, start))
    index = (line_end if line_end >= 0 else min(limit, len(text))) - 1
    while index > start + 1:
        if text[index - 1] == " " and text[index] not in " %[" and text[index - 2] != " ":
            before = index - 2
            while before > start and text[before - 1] != " ":
                before -= 1
            if text[before] not in "{[":
                return index
        index -= 1
    return start


def part(text: str, data: bytes, start: int, end: int, is_wrapped: bool) -> str:
    """A comment's `text[start:end]`, without the space round it, and without any breaks that only
    keep its lines short. `data` is the text as `native.padded` gives it."""
    while start < end and data[start] in b" \n":
        start += 1
    while start < end and data[end - 1] in b" \n":
        end -= 1
    if not is_wrapped:
        return text[start:end]
    parts, line_start = [], text.rfind("\n", 0, start) + 1
    line_end = native.find_between(data, start, end, b"\n")
    # A part runs from one of the author's own breaks to the next.
    while line_end >= 0:
        is_full = _is_full(text, line_start, line_end, _word_end(text, line_end + 1))
        if not is_full or text[line_end - 1] == " ":
            parts.append(text[start : line_end - is_full].replace("\n", " "))
            start = line_end + 1
        line_start = line_end + 1
        line_end = native.find_between(data, line_start, end, b"\n")
    parts.append(text[start:end].replace("\n", " "))
    return "\n".join(parts)


def _is_full(text: str, start: int, end: int, word_end: int) -> bool:
    """Whether the line `text[start:end]` has no room for the word that follows its end."""
    length = word_end - end - 1
    while end > max(start, 0) and text[end - 1] == " ":
        end -= 1
    return length > 0 and end > max(start, 0) and end - start + 1 + length > _WIDTH


def _word_end(text: str, start: int) -> int:
    """What stays on one line: no line may start with % or look like a tag, { and [%clk keep their
    neighbours, and a break could not stand for two spaces."""
    index = _run_end(text, start)
    if index == start + 1 and text[start] == "{" and _has_neighbour(text, index):
        start, index = index + 1, _run_end(text, index + 1)
    is_command = _at(text, start) == "[" and _at(text, start + 1) == "%"
    if is_command and _is_name(text, start + 2, index) and _has_neighbour(text, index):
        index = _run_end(text, index + 1)
    while index > start and _at(text, index) == " ":
        following = index + 1
        while _at(text, following) == " ":
            following += 1
        first = _at(text, following)
        is_like_tag = first == "[" and _at(text, following + 1) != "%"
        if first == "\n" or not (following > index + 1 or first == "%" or is_like_tag):
            break
        index = _run_end(text, following)
    return index


def _run_end(text: str, index: int) -> int:
    while index < len(text) and text[index] not in " \n":
        index += 1
    return index


def _has_neighbour(text: str, index: int) -> bool:
    return _at(text, index) == " " and _at(text, index + 1) not in " \n"


def _at(text: str, index: int) -> str:
    return text[index] if index < len(text) else "\n"


def _is_name(text: str, start: int, end: int) -> bool:
    for index in range(start, end):
        if not (text[index].isalnum() or text[index] == "_"):
            return False
    return end > start
