"""Fuzzing xiangqi's own files: XQF, CBR, CBL, and DhtmlXQ alone or in a web page."""

from io import BytesIO
from pathlib import Path
from random import Random

import crossboard as cb
from crossboard.formats import writing
from crossboard.present.replay import replay_of
from fuzz.mutations import encoded, mutated
from tests.xiangqi_files import START, XQF_VERSIONS, cbl, cbr, random_tree, tree_of, xqf

_POSITIONS = f"{START} w", f"{START} b", "3ak4/4a4/9/9/9/9/9/4C4/4p4/3K1R3 b"
_COMMENTS = "", "", "", "好棋", "a|b||\n|c", "[/DhtmlXQ] <br> &lt; [0_1_0]", "} )"
_PAGES = (
    "<html><meta charset=gb2312><div>{}</div><p>文字</p>{}",
    "<script>var DhtmlXQ_movelist = '[0_1_0]7747[/0_1_0][0_1_1]1747[/0_1_1]';</script>{}",
    "{}\n{}",
    "{}",
)


def xiangqi_file(rng: Random, path: Path) -> None:
    data = _input(rng)
    path.write_bytes(data)
    told = rng.choice(("xqf", "cbr", "cbl", "dhtmlxq")) if rng.random() < 0.1 else None
    games = list(cb.read(BytesIO(data), format=told))
    assert games, "a file gets no verdict"
    for game in games[:4]:
        report = cb.check(game)
        if game.setup:
            replay_of(game)
        if report.valid and "pgn_tags" in game.meta:
            again = cb.loads(writing.write(game, "pgn").text)
            assert again.moves == game.moves, "pgn changes a xiangqi game's moves"
            written = writing.write(game, "dhtmlxq")
            again = cb.loads(written.text)
            assert (again.setup, again.moves) == (game.setup, game.moves), "dhtmlxq changes a game"
            if not written.left_out:
                assert tree_of(again) == tree_of(game), "dhtmlxq changes a tree in silence"


def _input(rng: Random) -> bytes:
    position = rng.choice(_POSITIONS)
    root = random_tree(rng, cb.Board(position), rng.randint(0, 9), _COMMENTS)
    placement, kind = position.split()[0], rng.choice(("xqf", "cbr", "cbl", "dhtmlxq"))
    if kind == "xqf":
        version, texts = rng.choice(XQF_VERSIONS), {80: "对局", 304: "红方"}
        data = xqf(root, version, placement, texts, rng.randrange(4), seed=rng.randrange(256))
        return _damaged(data, [(0, 100), (1024, len(data))], rng)
    data = cbr(root, rng.choice((1, 2, 2)), placement, {180: "对局"}, rng.randrange(5))
    if kind == "dhtmlxq":
        text = writing.write(cb.loads(data), "dhtmlxq").text
        return encoded(mutated(rng.choice(_PAGES).format(text, text), [text, *_PAGES], rng), rng)
    if kind == "cbr":
        return _damaged(data, [(0, 20), (1780, len(data)), (len(data) - 60, len(data))], rng)
    data = cbl([data, data], "棋库", slots=2)
    return _damaged(data, [(0, 70), (66624, 66640), (67176, 67200), (69200, 69500)], rng)


def _damaged(whole: bytes, parts: list[tuple[int, int]], rng: Random) -> bytes:
    """Mostly within the `parts` that mean something, since most of a header is empty."""
    data = bytearray(whole)
    for _ in range(rng.choice((1, 1, 1, 2, 3, 8))):
        at, chance = rng.randint(*rng.choice([*parts * 3, (0, len(whole))])), rng.random()
        if chance < 0.1:
            del data[at:]
        elif chance < 0.25:
            data[at : at + rng.randint(0, 4)] = rng.choice((rng.randbytes(4), b"\xff" * 4, b""))
        elif at < len(data):
            data[at] = rng.choice((rng.randrange(256), data[at] ^ 1 << rng.randrange(8), 0))
    return bytes(data)
