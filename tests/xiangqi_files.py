"""Small encoders of XQF, CBR and CBL, so that the tests need nobody else's files."""

import struct
from dataclasses import dataclass, field

import crossboard as cb

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
XQF_VERSIONS = range(10, 19)


@dataclass
class Move:
    """The root of a tree has no ICCS."""

    iccs: str = "a0a0"
    comment: str = ""
    replies: list["Move"] = field(default_factory=list)


def line(moves):
    """The root of a game with no variations."""
    root = last = Move()
    for iccs in moves.split():
        last.replies.append(last := Move(iccs))
    return root


def random_tree(rng, board, plies, comments=("", "", "", "好棋", "红优\n黑可一战")):
    root = Move(comment=rng.choice(comments))
    actions = board.legal_moves() if plies > 0 and not board.outcome() else []
    for index, action in enumerate(rng.sample(actions, min(len(actions), rng.choice(_FORKS)))):
        iccs = board.name_move(action, "iccs")
        board.push(action)
        root.replies.append(random_tree(rng, board, plies // (index + 1) - 1, comments))
        root.replies[-1].iccs = iccs
        board.pop()
    return root


_FORKS = 1, 1, 1, 1, 2, 3


def tree_of(game):
    """What was read, in the shape of what was encoded."""

    def moves_of(played):
        following = []
        for node in reversed(played.nodes):
            action = cb.Action.parse(node.action)
            iccs = "".join(f"{chr(97 + at.file)}{at.rank}" for at in (action.origin, action.target))
            others = [move for each in node.variations for move in moves_of(each)]
            following = [Move(iccs, "\n".join(node.comments), following), *others]
        return following

    main = game.tree()
    return Move(comment="\n".join(main.comments), replies=moves_of(main))


def _in_order(root):
    """Each move's points as (file, rank), with whether an alternative is to come."""
    stack = [(root, False)]
    while stack:
        move, has_alternative = stack.pop()
        yield (
            move,
            [(ord(move.iccs[i]) - 97, int(move.iccs[i + 1])) for i in (0, 2)],
            has_alternative,
        )
        stack += [(each, index > 0) for index, each in enumerate(reversed(move.replies))]


def _squares(placement):
    """Ninety letters, from Black's side."""
    return "".join("." * int(c) if c.isdigit() else c for c in placement.replace("/", ""))


def xqf(root, version=18, placement=START, texts=(), result=0, turn=0, encoding="gbk", seed=0):
    """`texts` are by their offsets."""
    head = bytearray(1024)
    head[:3], head[50], head[51] = b"XQ%c" % version, turn, result
    on_pieces = on_origin = on_target = on_size = 0
    if version > 10:
        seeds = [(seed * factor + 37 * factor) % 254 + 1 for factor in (3, 5, 7)]
        head[12:16] = -sum(seeds) % 256, *seeds
        if version > 12:
            head[3], head[8:12] = 0xAA | seed % 256, (0x11, 0x5A, 0x92, 0x03)
        a, b, c = (((((n * n * 3 + 9) * 3 + 8) * 2 + 1) * 3 + 8) for n in seeds)
        on_pieces, on_origin, on_target = a * seeds[0], a * b * seeds[0], a * b * c * seeds[0]
        on_size = (head[12] * 256 + head[13]) % 32000 + 767
    squares, points = list(_squares(placement)), []
    for letter in "RNBAKABNRCCPPPPPrnbakabnrccppppp":
        points.append(255)
        if letter in squares:
            row, file = divmod(squares.index(letter), 9)
            squares[row * 9 + file], points[-1] = ".", file * 10 + 9 - row
    for at in range(32):
        head[16 + at] = (
            points[(at + on_pieces + 1) % 32 if version > 11 else at] + on_pieces
        ) % 256
    for at, text in dict(texts).items():
        data = text.encode(encoding)
        head[at : at + 1 + len(data)] = bytes([len(data)]) + data
    body = bytearray()
    for move, (origin, target), has_alternative in _in_order(root):
        comment = move.comment.replace("\n", "\r\n").encode(encoding)
        marks = (0x80, 0x40, 0x20) if version > 10 else (0xF0, 0x0F, 0)
        facts = move.replies, has_alternative, comment
        body.append((origin[0] * 10 + origin[1] + 24 + on_origin) % 256)
        body.append((target[0] * 10 + target[1] + 32 + on_target) % 256)
        body += bytes([sum(mark for mark, fact in zip(marks, facts, strict=True) if fact), 0])
        if comment or version <= 10:
            body += struct.pack("<I", len(comment) + on_size) + comment
    phrase = b"[(C) Copyright Mr. Dong Shiwei.]"
    keys = [phrase[i] & (head[12 + i % 4] & head[3] | head[8 + i % 4]) for i in range(32)]
    return bytes(head) + bytes((each + keys[i % 32]) % 256 for i, each in enumerate(body))


def cbr(root, version=2, placement=START, texts=(), result=0, turn=1, move_number=1):
    """`texts` are by their offsets in version 2."""
    head = bytearray(b"CCBridge Record\0\0\0\0%c" % version).ljust(2112, b"\0")
    for at, text in dict(texts).items():
        data = (text + "\0stray").encode("utf-16-le")
        head[at : at + len(data)] = data
    head[2076] = result
    head += struct.pack("<II", turn, move_number)
    codes = {c: at + 0x11 for at, c in enumerate("RNBAKCP.........rnbakcp") if c != "."}
    head += bytes(codes.get(letter, 0) for letter in _squares(placement)) + b"\xff" * 4
    if version == 1:
        del head[1780:1908], head[52:180]
    for move, points, has_alternative in _in_order(root):
        comment = move.comment.encode("utf-16-le")
        head += bytes([(not move.replies) + 2 * has_alternative + 4 * bool(comment), 0])
        head += bytes(f * 16 + 9 - r if version == 1 else (9 - r) * 9 + f for f, r in points)
        head += struct.pack("<I", len(comment)) + comment if comment else b""
    return bytes(head)


def cbl(records, name="", slots=128, deleted=()):
    slots = max(slots, len(records))
    head = b"CCBridgeLibrary\0\3".ljust(60, b"\0") + struct.pack("<I", slots)
    pages = [-(-len(each) // 4096) for each in records]
    index = b"".join(
        struct.pack("<4I260x", 5 if at in deleted else 7, at, pages[at], len(each))
        for at, each in enumerate(records)
    )
    body = b"".join(each.ljust(n * 4096, b"\0") for each, n in zip(records, pages, strict=True))
    head = (head + name.encode("utf-16-le")).ljust(66624, b"\0")
    return head + index.ljust(276 * slots, b"\0") + body
