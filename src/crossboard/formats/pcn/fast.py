"""Reading a record's moves straight from its JSON into the kernel's codes.

The moves are nine tenths of a record, and a decoder would make three objects for each. The bytes
are padded with zeros, at which every scan stops, so that none need watch for the end.
"""

from crossboard.kernel.native import PADDING
from crossboard.kernel.tree import Tree

MAX_EXACT_DIGITS = 15  # So few digits over a power of ten round just as in a JSON decoder.


def _past_blank(data: bytes, index: int) -> int:
    while data[index] in b" \n\r\t":
        index += 1
    return index


def _find_moves(data: bytes) -> int:
    """Past the colon of the record's own "moves" key, or 0."""
    depth = 0
    index = 0
    while data[index]:
        character = data[index]
        index += 1
        depth += (character == ord("{")) - (character == ord("}"))
        if character == ord('"'):
            start = index
            while data[index] and data[index] != ord('"'):
                index += 2 if data[index] == ord("\\") else 1
            if depth == 1 and index - start == 5 and data[start:index] == b"moves":
                start = _past_blank(data, index + 1)
                if data[start] == ord(":"):
                    return start + 1
            index += 1
    return 0


def _read_move(data: bytes, index: int, tree: Tree) -> int:
    """Add the ["e2-e4", 1.5] that starts here and return its end; or 0, for anything else."""
    start = _past_blank(data, index + 1) + 1
    if data[index] != ord("[") or data[start - 1] != ord('"'):
        return 0
    index = tree.add_pan(data, start)
    if not index or data[index] != ord('"'):
        return 0
    index = _past_blank(data, index + 1)
    if data[index] != ord(","):
        return 0
    start = index = _past_blank(data, index + 1)
    digits, scale = 0.0, 1.0
    while ord("0") <= data[index] <= ord("9"):
        digits = digits * 10 + (data[index] - ord("0"))
        index += 1
    if index == start or (data[start] == ord("0") and index > start + 1):
        return 0
    if data[index] == ord(".") and ord("0") <= data[index + 1] <= ord("9"):
        index += 1
        while ord("0") <= data[index] <= ord("9"):
            digits = digits * 10 + (data[index] - ord("0"))
            scale *= 10
            index += 1
    if index - start > MAX_EXACT_DIGITS:
        return 0
    index = _past_blank(data, index)
    if data[index] != ord("]"):
        return 0
    tree.set_seconds(tree.end(), digits / scale)
    return index + 1


def split_moves(text: bytes) -> tuple[Tree, bytes] | None:
    """The moves, and the rest of the JSON with a 0 in their place; or None if they are unusual."""
    kept = text + PADDING
    data = kept  # Compiled, this is a pointer into the bytes.
    start = _find_moves(data)
    index = _past_blank(data, start)
    if not start or data[index] != ord("["):
        return None
    tree = Tree()
    while True:
        index = _read_move(data, _past_blank(data, index + 1), tree)
        if not index:
            return None
        index = _past_blank(data, index)
        if data[index] == ord("]"):
            return tree, text[:start] + b"0" + text[index + 1 :]
        if data[index] != ord(","):
            return None
