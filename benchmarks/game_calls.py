"""Every public call of a game and of its nodes, and reading and writing each format, sorted by the
gap to a peer.

Each is timed on a small game and a large one, plain and annotated. In every style a call is set
beside python-chess's nearest one on a game of chess of the same shape. Run this file with words to
time only the rows that have them all in their names.
"""

import copy
import io
import json
import pickle  # noqa: F401, since a timed statement uses it
import random
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from types import SimpleNamespace

import chess
import chess.engine
import chess.pgn
import chess.svg
import cshogi.CSA
import cshogi.KIF
from timing import Row, micro, seconds_each

import crossboard as cb

SIZES = {"small": 80, "large": 1000}
VARIATION_PLIES = 6
FORMATS = {
    "chess": ("pgn", "pcn", "pcn-plies"),
    "makruk": ("pgn",),
    "crazyhouse": ("pgn",),
    "capablanca": ("pgn",),
    "janggi": ("pgn",),
    "chess v shogi": ("pgn",),
    "xiangqi": ("pgn", "pgn in chinese", "pgn in winboard", "dhtmlxq"),
    "shogi": ("kif", "ki2", "csa", "usi", "jkf", "pgn in san"),
}
ONLY_READ = "jkf", "pgn in san"
MARKS = {
    "chess, small, annotated: loads of pgn": 10,
    "chess, small, annotated: dumps as pgn": 10,
    "chess, large, annotated: walk through variations": 0.5,
    "chess, large, annotated: build with add_variation": 3,
}
CSHOGI = {
    "shogi, small, plain: loads of csa": (cshogi.CSA.Parser.parse_str, 1),
    "shogi, small, annotated: loads of kif": (cshogi.KIF.Parser.parse_str, 0.5),
}

# A name, our call, and python-chess's. Each is a statement on a game `g` and its case `c`.
CALLS = (
    ("check", "cb.check(c.unchecked)", "g.end().board().outcome()"),
    ("replay", "for _ in g.replay(): pass", "fens(g)"),
    ("board", "g.board()", "g.end().board()"),
    ("end", "g.end()", "g.end()"),
    ("moves", "list(g.moves)", "list(g.mainline_moves())"),
    ("mainline", "g.mainline()", "list(g.mainline())"),
    ("walk through variations", "walk(g.root())", "walk(g)"),
    ("build with add_variation", "build(c.empty().root(), c.steps)", "build(c.empty(), c.steps)"),
    ("a tag", "g.tags['White']", "g.headers['White']"),
    ("all tags", "dict(g.tags)", "dict(g.headers)"),
    ("setting a tag", "g.tags['White'] = 'A'", "g.headers['White'] = 'A'"),
    ("winner", "g.winner", "g.headers['Result']"),
    ("meta", "g.meta.get('event')", "g.headers.get('Event')"),
    ("from_board", "cb.Game.from_board(c.board)", "chess.pgn.Game.from_board(c.board)"),
    ("tree", "g.tree()", None),
    ("set_tree", "g.set_tree(c.tree)", None),
    ("to_dict", "g.to_dict()", None),
    ("deepcopy", "copy.deepcopy(g)", None),
    ("pickle", "pickle.loads(pickle.dumps(g))", None),
    ("svg", "g.svg()", "chess.svg.board(g.end().board())"),
    ("html", "g.html()", None),
    ("a match's moves", "play(c.moves)", "play_on_board(c.moves)"),
)
# These are statements on each node `n` of the main line.
NODE_CALLS = (
    ("parent", "n.parent", "n.parent"),
    ("next", "n.next()", "n.next()"),
    ("variations", "n.variations", "n.variations"),
    ("action", "n.action", "n.move"),
    ("ply", "n.ply", "n.ply()"),
    ("is_mainline", "n.is_mainline()", "n.is_mainline()"),
    ("board", "n.board()", "n.board()"),
    ("comment", "n.comment", "n.comments"),
    ("glyphs", "n.glyphs", "n.nags"),
    ("evaluation", "n.evaluation", "n.eval()"),
    ("clock", "n.clock", "n.clock()"),
    ("arrows", "n.arrows", "n.arrows()"),
    ("setting a comment", "n.comment = 'new'", "n.comments = ['new']"),
    ("setting an evaluation", "n.evaluation = 30", "n.set_eval(c.score)"),
    ("setting a clock", "n.clock = 30", "n.set_clock(30)"),
    ("setting arrows", "n.arrows = 'e2e4'", "n.set_arrows([(12, 28)])"),
    ("promote_to_main", "n.next() and n.promote_to_main(-1)", "n.next() and n.promote_to_main(-1)"),
)


def walk(root):
    waiting = [root]
    while waiting:
        waiting += waiting.pop().variations


def build(root, steps):
    nodes = [root]
    for parent, move in steps:
        nodes.append(nodes[parent].add_variation(move))


def steps_of(root, move_of):
    """Each move of a tree in reading order, after the index of its parent."""
    steps, waiting = [], [(0, child) for child in reversed(root.variations)]
    while waiting:
        parent, node = waiting.pop()
        steps.append((parent, move_of(node)))
        waiting += [(len(steps), child) for child in reversed(node.variations)]
    return steps


def fens(game):
    board = game.board()
    for move in game.mainline_moves():
        board.push(move)
        board.fen()


def play(moves):
    match = cb.Match.start()
    for move in moves[: SIZES["small"]]:
        match.play(move)


def play_on_board(moves):
    board = chess.Board()
    for move in moves[: SIZES["small"]]:
        board.is_legal(move), board.push(move), board.outcome()


def random_line(board: cb.Board, plies: int, rng: random.Random) -> list[cb.Action]:
    """It avoids captures and endings while it can, so that it may be long."""
    board = board.copy()
    start = board.ply
    while board.ply < start + plies:
        moves = rng.sample(legal := list(board.legal_moves()), len(legal))
        for move in sorted(moves, key=lambda each: board.is_capture(each) and rng.random() < 0.9):
            board.push(move)
            if board.legal_moves() and (not board.outcome() or plies > SIZES["small"]):
                break
            board.pop()
        else:
            break
    return board.moves[start:]


@cache
def made_game(style: str, size: str, is_annotated: bool) -> cb.Game:
    rng, board = random.Random(style), cb.Board.start(*style.split(" v "))
    game = cb.Game.from_board(board)
    game.root().add_line(random_line(board, SIZES[size], rng))
    game.tags.update(Event="Benchmark", Date="2025.01.27", White="A", Black="B")
    for node in game.mainline()[:-1] if is_annotated else ():
        node.evaluation = rng.randrange(-300, 300)
        if rng.random() < 0.2 and (line := random_line(node.board(), VARIATION_PLIES, rng)):
            node.add_line(line, comment="This was better, and keeps the balance.", glyphs=[1])
    return game


def as_jkf(game: cb.Game) -> str:
    moves = [{}]
    for line in cb.dumps(game, "csa").splitlines():
        if len(line) == 7 and line[1:5].isdigit():
            move = {"to": {"x": int(line[3]), "y": int(line[4])}, "piece": line[5:]}
            if line[1:3] != "00":
                move["from"] = {"x": int(line[1]), "y": int(line[2])}
            moves.append({"move": move})
    for entry, node in zip(moves[1:], game.mainline(), strict=True):
        if node.action.becomes:
            was = {"TO": "FU", "NY": "KY", "NK": "KE", "NG": "GI", "UM": "KA", "RY": "HI"}
            entry["move"] |= {"piece": was[entry["move"]["piece"]], "promote": True}
    return json.dumps({"header": {}, "moves": moves})


def as_pychess_has_them(game: cb.Game) -> Iterator[str]:
    """It names a promoted piece after the one that it moves like."""
    board, alike = game.board(0), {"+B": "H", "+R": "D"}
    for move in game.board().moves:
        name = board.name_move(move, "san")
        if move.origin and name[0] in "+G":
            name = f"{alike.get(name[:2], 'G')}{move.origin}{move.target}"
        yield re.sub(r"=(\+.)", lambda match: "=" + alike.get(match[1], "G"), name)
        board.push(move)


def text_of(game: cb.Game, form: str) -> str:
    if form == "jkf":
        return as_jkf(game)
    if form == "pgn in san":
        return f'[Variant "Shogi"]\n\n{" ".join(as_pychess_has_them(game))} *\n'
    to, _, notation = form.partition(" in ")
    game = copy.copy(game)
    if notation:
        game.meta["pgn_notation"] = notation
    return cb.dumps(game, to)


def our_case(size: str, is_annotated: bool) -> SimpleNamespace:
    text = cb.dumps(made_game("chess", size, is_annotated), "pgn")
    game, other = cb.loads(text), cb.loads(text)
    case = SimpleNamespace(game=game, board=game.board(), tree=other.tree())
    case.unchecked, case.nodes = cb.loads(cb.dumps(other)), other.mainline()
    case.steps, case.moves = steps_of(other.root(), lambda node: node.action), case.board.moves
    case.empty = lambda: cb.Game(game.setup)
    return case


def their_case(size: str, is_annotated: bool) -> SimpleNamespace:
    text = cb.dumps(made_game("chess", size, is_annotated), "pgn")
    game = chess.pgn.read_game(io.StringIO(text))
    case = SimpleNamespace(game=game, text=text, board=game.end().board(), empty=chess.pgn.Game)
    case.steps, case.moves = steps_of(game, lambda node: node.move), case.board.move_stack
    case.nodes = list(game.mainline())
    case.score = chess.engine.PovScore(chess.engine.Cp(30), chess.WHITE)
    return case


def job(statement: str, case: SimpleNamespace, is_of_nodes: bool = False):
    """The statement is compiled into a loop, so that no call of ours is timed along with it."""
    scope = globals() | {"g": case.game, "c": case}
    each = case.nodes[:: len(case.nodes) // 40] if is_of_nodes else [None] * 5
    exec(f"def loop():\n    for n in nodes:\n        {statement}", scope)
    scope["nodes"] = each
    return scope["loop"], len(each)


def compared(work: str, ours, theirs, least_seconds: float, peer="python-chess", mark=1) -> Row:
    own, *others = seconds_each([ours, theirs] if theirs else [ours], least_seconds)
    if not others:
        return Row(work, micro(own), "no peer", float("inf"))
    beside = f"{peer}, {micro(others[0])}"
    return Row(work, micro(own), beside, others[0] / own, MARKS.get(work, mark))


def shape_rows(size: str, is_annotated: bool, is_wanted, least_seconds: float) -> Iterator[Row]:
    shape = f"{size}, {'annotated' if is_annotated else 'plain'}"
    for calls, prefix in (CALLS, ""), (NODE_CALLS, "a node's "):
        for name, ours, theirs in calls:
            if is_wanted(work := f"chess, {shape}: {prefix}{name}"):
                mine = job(ours, our_case(size, is_annotated), bool(prefix))
                other = theirs and job(theirs, their_case(size, is_annotated), bool(prefix))
                yield compared(work, mine, other, least_seconds)
    peer = their_case(size, is_annotated)
    for style, form in [(name, each) for name in FORMATS for each in FORMATS[name]]:
        reading, writing = (f"{style}, {shape}: {verb} {form}" for verb in ("loads of", "dumps as"))
        if not (is_wanted(reading) or is_wanted(writing)) or (is_annotated and form in ONLY_READ):
            continue
        text = text_of(made_game(style, size, is_annotated), form)
        case = SimpleNamespace(game=cb.loads(text), text=text, to=form.partition(" in ")[0])
        loading = job("cb.loads(c.text)", case)
        theirs = job("chess.pgn.read_game(io.StringIO(c.text))", peer)
        yield compared(reading, loading, theirs, least_seconds)
        if reading in CSHOGI:
            case.parse, mark = CSHOGI[reading]
            theirs = job("c.parse(c.text)", case)
            yield compared(reading, loading, theirs, least_seconds, "cshogi", mark)
        if form not in ONLY_READ:
            yield compared(
                writing, job("cb.dumps(g, c.to)", case), job("str(g)", peer), least_seconds
            )


def rows(words: Sequence[str] = (), least_seconds: float = 0.004) -> Iterator[Row]:
    def is_wanted(work: str) -> bool:
        return all(word in work for word in words)

    sys.setrecursionlimit(10_000)  # python-chess recurses once for each move.
    found: list[Row] = []
    with warnings.catch_warnings(action="ignore"):
        for size, is_annotated in product(SIZES, (False, True)):
            found += shape_rows(size, is_annotated, is_wanted, least_seconds)
    yield from sorted(found, key=lambda row: row.ratio)


if __name__ == "__main__":
    print("| Work | crossboard | Beside | Ratio | Mark |\n|---|---|---|---|---|")
    for line in rows(sys.argv[1:]):
        print(line)
