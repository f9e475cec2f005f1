"""Finding where a JSON value ends, without decoding it. `//` comments count as blank."""


def _starts_comment(text: str, index: int) -> bool:
    return text[index] == "/" and index + 1 < len(text) and text[index + 1] == "/"


def _line_end(text: str, index: int) -> int:
    while index < len(text) and text[index] != "\n":
        index += 1
    return index


def skip_blank(text: str, index: int) -> int:
    while 0 <= index < len(text):
        if _starts_comment(text, index):
            index = _line_end(text, index)
        elif text[index] in " \t\n\ufeff\x1a":
            index += 1
        else:
            break
    return index


def value_end(text: str, index: int) -> int:
    """The end of the object or array that starts here; of anything else, up to the next object."""
    depth = 0
    start = index
    while 0 <= index < len(text):
        character = text[index]
        if character == '"':
            index += 1
            while index < len(text) and text[index] != '"' and text[index] != "\n":
                index += 2 if text[index] == "\\" else 1
        elif character == "{" or character == "[":
            if depth == 0 and index > start:
                return index
            depth += 1
        elif character == "}" or character == "]":
            depth -= 1
            if depth <= 0:
                return index + 1 if depth == 0 or index == start else index
        elif character == "," and depth == 0:
            return max(index, start + 1)
        elif character == "/" and _starts_comment(text, index):
            index = _line_end(text, index)
        index += 1
    return len(text)
