"""PGN, as programs and people write it, and as python-chess reads ours."""

import io
import random
from pathlib import Path

import pytest
from games import random_game

import crossboard as cb
from crossboard.formats import writing

FIXTURES = Path(__file__).parent.parent / "fixtures"
OPENING = ["e2-e4", "e7-e5", "g1-f3"]


def read(text, **options):
    return list(cb.read(io.BytesIO(text.encode()), **options))


def pgn(moves, **tags):
    header = "".join(f'[{name} "{value}"]\n' for name, value in {"Event": "?", **tags}.items())
    return f"{header}\n{moves}\n\n"


def actions(game):
    return [action for action, _ in game.moves]


def problems(game):
    return [(each.severity, each.code, each.ply) for each in cb.check(game).problems]


def tree(line):
    nodes = [(n.action, n.comments, n.glyphs, [tree(v) for v in n.variations]) for n in line]
    return line.comments, nodes


def test_a_game_with_everything():
    game = cb.load(FIXTURES / "game.pgn")
    assert [seconds for _, seconds in game.moves] == [2, 3, 4.5, 10, 9.5, 20, 1]
    assert (game.status, game.winner, problems(game)) == ("checkmate", "first", [])
    assert game.sides["first"] == {
        "style": "CHESS",
        "name": "White player",
        "elo": 1500,
        "periods": [{"time": 180, "inc": 2}],
    }
    facts = [game.meta[key] for key in ("event", "location", "round", "started_at")]
    assert facts == ["Club night", "Zürich", 3, "2025-01-27"]
    main = game.tree()
    assert (main.comments, main[2].comments) == (["A short game."], ["Aiming at f7."])
    assert (main[4].glyphs, main[5].glyphs) == ([6], [4])
    assert [line.comments for line in main[5].variations] == [["Better is"], []]
    nested = main[1].variations[0][1].variations[0]
    assert tree(nested) == ([], [("c2-c3", ["Quieter."], [5], []), ("d7-d5", [], [], [])])


@pytest.mark.parametrize(
    ("name", "style", "plies", "ply", "action"),
    [
        ("game", "chess", 7, 7, "h5+f7"),
        ("chess960", "chess960", 9, 5, "c1~b1"),
        ("crazyhouse", "crazyhouse", 16, 16, "p*c6"),
        ("makruk", "makruk", 10, 5, "d5+c6=+P"),
        ("playok", "makruk", 10, 7, "c6-d7"),
        ("xiangqi", "xiangqi", 9, 9, "e7-e5"),
    ],
)
def test_each_game_is_read_and_comes_back_from_pcn(name, style, plies, ply, action):
    game = cb.load(FIXTURES / f"{name}.pgn")
    assert (game.sides["second"]["style"], len(game.moves), problems(game)) == (style, plies, [])
    assert game.moves[ply - 1][0] == action
    written = writing.write(cb.loads(cb.dumps(game)), "pgn")
    again = cb.loads(written.text)
    assert written.left_out == []
    assert (again.moves, tree(again.tree())) == (game.moves, tree(game.tree()))
    assert again.meta["pgn_tags"].items() >= game.meta["pgn_tags"].items()


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4 e5 2.Nf3 *",
        "1. e2e4 e7e5 2. g1f3 *",
        "1. e2-e4 1... e7-e5 2. Ng1-f3 *",
        "e4 e5 Nf3",
        "1. e4 e5 2 nf3+ *",
        "1. e4\n\n\ne5 ; a remark\n% an escape\n2. Ngf3 *",
    ],
)
@pytest.mark.parametrize("header", ["", '[Event "?"]', '[Event "?"]\n\n\n[Site "?"]\n\n\n'])
def test_loose_move_text(header, moves):
    assert actions(cb.loads(header + moves)) == OPENING


def test_castling_with_zeros():
    fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
    assert actions(cb.loads(pgn("1. 0-0 0-0-0 *", FEN=fen))) == ["e1~g1", "e8~c8"]


@pytest.mark.parametrize("null", ["--", "Z0", "0000"])
def test_a_null_move_is_a_pass(null):
    game = cb.loads(pgn(f"1. e4 {null} 2. d4 *"))
    assert (actions(game)[1], game.meta["allow_pass"], problems(game)) == ("...", True, [])
    assert "1. e4 -- 2. d4 *" in cb.dumps(game, "pgn")


@pytest.mark.parametrize(
    ("moves", "problem"),
    [
        ("1. Nf3 a6 2. d4 a5 3. Nd2 *", ("error", "ambiguous", 5)),
        ("1. e4 d5 2. d5 *", ("error", "illegal-move", 3)),
        ("1. e4 e5 ( 1... Ke7 2. d4 ) 2. Nf3 *", ("warning", "illegal-move", 2)),
        ("1. e4 { never closed e5 *", ("error", "syntax", None)),
        ("1. e4 ( 1. d4 e5 *", ("error", "syntax", None)),
        ("1. e4 * 1... e5", ("error", "syntax", None)),
    ],
)
def test_a_fault_is_reported_and_costs_no_neighbour(moves, problem):
    good = pgn("1. e4 e5 2. Nf3 *")
    before, game, after = read(good + pgn(moves) + good)
    assert problems(game) == [problem]
    assert game.problems[0].message.startswith("line ")
    assert (actions(before), actions(after), game.line, after.line) == (OPENING, OPENING, 5, 9)


def test_moves_that_stop_short_of_the_result_get_a_warning():
    assert problems(cb.loads(pgn("1. e4 e5", Result="1-0"))) == [("warning", "notation", None)]


@pytest.mark.parametrize(
    ("result", "termination", "status", "winner"),
    [
        ("1-0", "Normal", None, "first"),
        ("1/2-1/2", "Normal", None, "none"),
        ("0-1", "Black won by resignation", "resignation", "second"),
        ("1-0", "Time forfeit", "time_limit", "first"),
        ("*", "Unterminated", None, None),
    ],
)
def test_a_cause_is_never_invented(result, termination, status, winner):
    game = cb.loads(pgn(f"1. e4 {result}", Result=result, Termination=termination))
    assert (game.status, game.winner, problems(game)) == (status, winner, [])


def test_a_mate_that_the_board_does_not_show_stays_in_meta():
    game = cb.loads(pgn("1. e4 1-0", Result="1-0", Termination="checkmate"))
    assert (game.status, game.meta["ending"]) == (None, "checkmate")
    assert problems(game) == [("warning", "status", None)]


@pytest.mark.parametrize(
    ("control", "periods"),
    [
        ("60", [{"time": 60}]),
        ("60+0.5", [{"time": 60, "inc": 0.5}]),
        ("40/60", [{"time": 60, "moves": 40, "carry": True}]),
        ("40/60:30+1", [{"time": 60, "moves": 40, "carry": True}, {"time": 30, "inc": 1}]),
        ("?", None),
        ("-", None),
        ("*60", None),
    ],
)
def test_time_controls(control, periods):
    game = cb.loads(pgn("1. e4 {[%emt 0:00:03]} e5 {[%emt 0:00:04]} *", TimeControl=control))
    assert (game.moves, game.player("first").get("periods")) == (
        [("e2-e4", 3), ("e7-e5", 4)],
        periods,
    )
    assert cb.loads(cb.dumps(game, "pgn")).sides == game.sides


def test_unknown_time_is_not_zero():
    game = cb.loads(pgn("1. e4 e5 *", TimeControl="60"))
    assert game.meta["untimed"] and "periods" not in game.player("first")
    assert "[%" not in cb.dumps(game, "pgn")


def test_clocks_that_belie_the_control_stay_in_the_comments():
    game = cb.loads(pgn("1. e4 {[%clk 0:09:00]} e5 {[%clk 0:00:50]} *", TimeControl="60"))
    assert problems(game) == [("warning", "time", 1)]
    assert "1. e4 { [%clk 0:09:00] }" in cb.dumps(game, "pgn")


def test_the_counters_of_a_fen_count_towards_the_move_limit():
    game = cb.loads(pgn("90. Ra2 *", FEN="4k3/8/8/8/8/8/8/R3K3 w KQkq - 149 90"))
    assert cb.check(game).status == "move_limit"
    assert "90. Ra2" in cb.dumps(game, "pgn")


@pytest.mark.parametrize(
    "moves",
    [
        "1. H2-E2 H9-G7",
        "1. h2e2 h9g7",
        "1. C2.5 h8+7",
        "1. C2=5 N8+7",
        "1. Che2 Hg7",
        "1. 炮二平五 马８进７",
        "１．砲二平五 馬8進7",
    ],
)
@pytest.mark.parametrize("header", ["", '[Game "Chinese Chess"]\n'])
def test_xiangqi_move_texts(header, moves):
    assert actions(cb.loads(header + moves)) == ["h3-e3", "h10-g8"]


@pytest.mark.parametrize("styles", [("shogi",), ("minishogi",)])
def test_a_game_that_pgn_cannot_hold_is_refused(styles):
    with pytest.raises(cb.ConversionError, match="pcn can"):
        cb.dumps(random_game(*styles, plies=2), "pgn")


def test_what_is_left_out_is_named():
    game = random_game("chess", plies=2)
    game.meta["weather"] = "fine"
    with pytest.warns(cb.ConversionWarning, match="the custom key 'weather'"):
        cb.dumps(game, "pgn")


HOSTILE = [
    'a"]\n[Result "0-1',
    'x\r\r[Event "y"]',
    'x}\n\n[Event "y"]\n1. d4',
    "} 1-0",
    "back\\",
    "\0\x1b[2J\x85\u2028",
    "a\n%b",
]


@pytest.mark.parametrize("text", HOSTILE)
def test_no_text_breaks_out_of_a_tag_or_a_comment(text):
    game = cb.loads(pgn("1. e4 e5 2. Nf3 *"))
    game.sides["first"]["name"] = text
    game.meta["pgn_tags"][text] = text
    main = game.tree()
    main[0].comments.append(text)
    game.set_tree(main)
    written = writing.write(game, "pgn").text
    header = written.partition("\n\n")[0].split("\n")
    assert len(header) == 8 and all(line.isprintable() for line in header)
    again = cb.loads(written)
    assert (actions(again), again.winner, again.problems) == (OPENING, None, ())


@pytest.mark.parametrize("style", ["chess", "chess960", "crazyhouse", "makruk", "xiangqi"])
@pytest.mark.parametrize("seed", range(4))
def test_we_read_what_we_write(style, seed):
    game = annotated_game(style, seed)
    again = cb.loads(cb.dumps(game, "pgn"))
    assert (again.moves, again.sides) == (game.moves, game.sides)
    assert tree(again.tree()) == tree(game.tree())


def annotated_game(style, seed):
    rng, game = random.Random(seed), random_game(style, plies=0)
    if style == "chess960":
        game.setup = cb.load(FIXTURES / "chess960.pgn").setup
    game.set_tree(random_line(game.board(), rng, 150, depth=0))
    for player in game.sides.values():
        player["periods"] = [{"time": 900, "inc": 2}]
    return game


def random_line(board, rng, plies, depth):
    line = cb.Line(comments=["First words"] * (rng.random() < 0.3))
    while len(line) < plies and not board.outcome():
        moves = board.legal_moves()
        special = [action for action in moves if "~" in str(action)]
        node = cb.Node(str(rng.choice(special or moves)), 0 if depth else rng.randint(0, 90) / 10)
        if rng.random() < 0.2:
            node.comments = [rng.choice(["Good (or not); é", "1-0", "two\nlines", "x" * 90])]
            node.glyphs = [rng.randint(1, 20)]
        # python-chess loses track of a crazyhouse pocket after a second variation on one move.
        most = 1 if board.styles[0].name == "crazyhouse" else 3
        while depth < 3 and len(node.variations) < most and rng.random() < 0.1:
            node.variations.append(random_line(board, rng, rng.randint(1, 6), depth + 1))
        line.nodes.append(node)
        board.push(node.action)
    for _ in line:
        board.pop()
    return line


@pytest.mark.parametrize("style", ["chess", "chess960", "crazyhouse"])
@pytest.mark.parametrize("seed", range(6))
def test_python_chess_reads_what_we_write(style, seed):
    chess_pgn = pytest.importorskip("chess.pgn")
    game = annotated_game(style, seed)
    theirs = chess_pgn.read_game(io.StringIO(cb.dumps(game, "pgn")))
    assert theirs.errors == []
    assert theirs.comments == game.tree().comments
    assert_same_line(game.tree(), theirs.next(), game.board(0))
    left = [900, 900]
    for ply, node in enumerate(theirs.mainline()):
        left[ply % 2] += 2 - game.moves[ply][1]
        assert node.clock() == pytest.approx(left[ply % 2])


def assert_same_line(line, theirs, board):
    for node in line:
        assert theirs.san() == board.name_move(node.action, "san").replace("P@", "@")
        assert [each for each in theirs.comments if "[%clk" not in each] == node.comments
        assert theirs.nags == set(node.glyphs)
        first, *others = theirs.parent.variations
        if theirs is first:
            for variation, other in zip(flattened(node.variations), others, strict=True):
                assert other.starting_comments == variation.comments
                assert_same_line(variation, other, board)
        board.push(node.action)
        theirs = theirs.next()
    assert theirs is None
    for _ in line:
        board.pop()


def flattened(variations):
    """To python-chess, a variation on a variation's first move is its sibling."""
    for line in variations:
        yield line
        yield from flattened(line[0].variations)
