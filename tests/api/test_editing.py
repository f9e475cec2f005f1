"""No edit is lost: through `moves`, through a tree, and through a game's nodes."""

import copy
import io
import pickle
import warnings
from random import Random

import pytest

import crossboard as cb
from crossboard import Line, Node

NOTED = (
    "{start} 1. e4 {one} (1. d4 {queen} d5) e5! {two} 2. Nf3 {three} (2. f4 {gambit}) Nc6 {four} *"
)
MATE = "1. f3 e5 {fine} 2. g4 (2. e4 {better} Nf6) Qh4# {mate} 0-1"

pytestmark = pytest.mark.filterwarnings("error::crossboard.EditWarning")


def comments(game):
    tree = game.tree()
    return tree.comments + [f"{n.action} {c}" for _, n in tree.walk() for c in n.comments]


def shape(line):
    """Each move, with its comments and its variations."""
    return " ".join(
        " ".join(
            [n.action, *(f"{{{c}}}" for c in n.comments), *(f"({shape(v)})" for v in n.variations)]
        )
        for n in line
    )


ALL = [
    "start",
    "e2-e4 one",
    "d2-d4 queen",
    "e7-e5 two",
    "g1-f3 three",
    "f2-f4 gambit",
    "b8-c6 four",
]


# Edits of `moves`


@pytest.mark.parametrize("to", ["pcn", "jsonl", "pcn-plies", "pgn"])
@pytest.mark.parametrize("then", [[], [("g8-f6", 0)]])
def test_a_move_that_is_popped_takes_only_its_own_notes_and_says_so(to, then):
    game = cb.loads(NOTED)
    game.moves.pop()
    game.moves += then
    with pytest.warns(cb.EditWarning, match="comments on ply 4, whose move is gone") as said:
        text = cb.dumps(game, to)
    assert said[0].filename == __file__
    assert comments(cb.loads(text)) == ALL[:-1]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_knows_which_moves_the_notes_were_about(clone):
    game = cb.loads(NOTED)
    game.moves[3] = ("g8-f6", 0)
    with pytest.warns(cb.EditWarning):
        assert comments(clone(game)) == ALL[:-1]


def test_notes_stay_through_new_times_more_moves_and_a_move_put_back():
    game = cb.loads(NOTED)
    last = game.moves.pop()
    game.moves = [(action, 2.0) for action, _ in [*game.moves, last, ("f1-b5", 0)]]
    assert comments(game) == ALL


def test_notes_and_variations_follow_their_moves_to_other_plies():
    game = cb.loads(NOTED)
    game.setup = game.board(2).feen()
    del game.moves[:2]
    with pytest.warns(cb.EditWarning, match="comments on ply 1.*glyphs on ply 2"):
        again = cb.loads(cb.dumps(game, "pgn"))
    assert comments(again) == ["start", *ALL[4:]]


def test_a_variation_outlasts_the_move_that_it_replaces_if_another_is_there():
    game = cb.loads(NOTED)
    game.moves[2:] = [("b1-c3", 0)]
    with pytest.warns(cb.EditWarning):
        assert shape(game.tree()).endswith("{two} b1-c3 (f2-f4 {gambit})")


def test_a_move_that_is_corrected_within_the_line_keeps_its_notes():
    game = cb.loads(NOTED)
    game.moves[2] = ("b1-c3", 0)
    assert shape(game.tree()).endswith("b1-c3 {three} (f2-f4 {gambit}) b8-c6 {four}")


def test_pages_and_matches_keep_the_other_comments():
    game = cb.loads(NOTED)
    del game.moves[2:]
    with pytest.warns(cb.EditWarning, match="a variation from ply 3"):
        assert "queen" in game.html()
    assert comments(cb.Match(game).record) == ALL[:4]


@pytest.mark.parametrize("wrong", ["!", -1, None, 1.5, object()])
def test_one_wrong_glyph_in_the_stored_form_costs_only_itself(wrong):
    game = cb.loads(NOTED)
    game.meta["annotations"]["glyphs"]["2"].append(wrong)
    game.meta["annotations"]["variations"][0]["glyphs"] = {"1": [wrong, 2]}
    with pytest.warns(cb.EditWarning, match="among the glyphs on ply 2"):
        again = cb.loads(cb.dumps(game, "pgn"))
    assert comments(again) == ALL
    assert [node.glyphs for _, node in again.tree().walk() if node.glyphs] == [[2], [1]]


def test_a_malformed_variation_takes_only_those_within_it():
    game = cb.loads("1. e4 (1. d4 d5 (1... f5)) (1. c4 e5 (1... c5)) *")
    game.meta["annotations"]["variations"][0]["moves"] = 7
    with pytest.warns(cb.EditWarning, match="variation 1, which is malformed"):
        assert shape(game.tree()) == "e2-e4 (c2-c4 e7-e5 (c7-c5))"


# Trees


@pytest.mark.parametrize(
    ("style", "moves", "expected"),
    [
        ("chess", ["e4", "e7e5", cb.Action.parse("g1-f3"), "b8-c6"], "e2-e4 e7-e5 g1-f3 b8-c6"),
        ("shogi", ["７六歩", "3c3d"], "c3-c4 g7-g6"),
        ("xiangqi", ["炮二平五", "H8+7"], "h3-e3 h10-g8"),
    ],
)
def test_a_node_takes_a_move_in_any_notation(style, moves, expected):
    game = cb.Game.from_board(cb.Board.start(style))
    tree = Line(list(map(Node, moves)))
    tree[0].variations.append(Line(list(map(Node, moves))))
    game.set_tree(tree)
    assert [action for action, _ in game.moves] == expected.split()
    assert shape(game.tree()[0].variations[0]) == expected
    assert [node.action for node in tree] == moves


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("action", "Ke5", "Ke5"),
        ("action", "nonsense", "'nonsense' is not a move"),
        ("action", cb.Action.parse("d7-d3"), "d7-d3"),
        ("action", 5, "the move: expected text or an Action, got int"),
        ("glyphs", ["!"], "glyphs: expected numbers from 0, such as 1 for !"),
        ("glyphs", [-1], "glyphs"),
        ("comments", "good", "comments: expected a list of text"),
        ("comments", ["\ud800"], "comments"),
        ("seconds", -1, "seconds"),
        ("extra", {"k": object()}, r"extra\.k"),
        ("variations", [Node("e5")], "variations: expected Lines, got Node"),
    ],
)
def test_a_wrong_tree_is_refused_with_its_place_and_changes_nothing(field, value, message):
    game = cb.loads(NOTED)
    tree = game.tree()
    setattr(tree[0].variations[0][1], field, value)
    with pytest.raises(
        cb.CrossboardError, match=f"^ply 2, in variation 1 of ply 1: .*{message}"
    ) as e:
        game.set_tree(tree)
    assert (e.value.ply, game) == (2, cb.loads(NOTED))


def test_an_illegal_move_in_pan_is_stored_as_a_file_could_hold_it_with_a_warning():
    game = cb.loads(NOTED)
    tree = game.tree()
    tree[1].action = "e7-e3"
    with pytest.warns(cb.EditWarning, match="^ply 2: e7-e3"):
        game.set_tree(tree)
    assert (cb.check(game).errors[0].ply, len(comments(game))) == (2, len(ALL))


def test_a_tree_that_contains_itself_is_refused():
    game = cb.loads(NOTED)
    tree = game.tree()
    tree[0].variations[0][0].variations.append(tree)
    for use in game.set_tree, lambda line: list(line.walk()):
        with pytest.raises(cb.RecordError, match=r"^ply 1.*contains itself"):
            use(tree)


def test_a_tree_is_held_to_the_limit_on_moves(low_limits):
    with pytest.raises(cb.TooLargeError):
        cb.loads(NOTED).set_tree(Line([Node("e2-e4", variations=[Line()] * 100_001)]))


def test_only_pcn_holds_variations_that_no_reader_of_another_format_would_take():
    game = cb.Game.from_board(cb.Board.start())
    node, moves = game.root(), ["Nf3 Nc3", "Nf6 Nc6", "e3 Nb1", "e6 Nb8"]
    for ply in range(201):
        *_, node = map(node.add_variation, moves[ply % 4].split())
    assert cb.loads(cb.dumps(game)) == game
    with pytest.raises(cb.ConversionError, match="200 levels"):
        cb.dumps(game, "pgn")


# Nodes of a game


def test_every_edit_of_a_node_is_in_the_game_at_once():
    game = cb.loads("1. e4 e5 *")
    first = game.root().next()
    sicilian = first.add_variation("c5", comment="sharp", glyphs=[5])
    sicilian.add_line("Nf3 d6").comment = "main line"
    game.end().add_variation(cb.Action.parse("g1-f3")).glyphs += (1,)
    assert first.add_line(["c5", "c3"]).parent == sicilian
    game.root().comment = "Openings"
    assert shape(game.tree()) == "e2-e4 e7-e5 (c7-c5 {sharp} g1-f3 (c2-c3) d7-d6 {main line}) g1-f3"
    assert (game.tree().comments, game.end().glyphs, sicilian.glyphs) == (["Openings"], (1,), (5,))
    assert (sicilian.is_mainline(), sicilian.board().ply) == (False, 2)
    assert cb.check(game, strict=True).valid
    with pytest.raises(AttributeError):
        first.variations.append(sicilian)


def test_a_node_stays_good_while_its_moves_are_there():
    game = cb.loads(NOTED)
    root, knight = game.root(), game.mainline()[2]
    root.promote_to_main("d4")
    knight.comment = "still here"
    assert "g1-f3 still here" in comments(game)
    root.remove_variation("e4")
    with pytest.raises(cb.RecordError, match="ply 3: its move has been removed"):
        knight.comment = "lost"


@pytest.mark.parametrize("spoilt", [7, {"line": 0, "ply": 99, "moves": []}])
def test_a_node_outlasts_a_wrong_entry_in_the_stored_form(spoilt):
    game = cb.loads(NOTED)
    queen = game.root().variations[1]
    game.meta["annotations"]["variations"].insert(0, spoilt)
    with pytest.warns(cb.EditWarning, match="variation"):
        queen.cut()
    assert shape(game.tree()).startswith("e2-e4 {one} (d2-d4 {queen}) e7-e5")
    assert comments(game) == ALL


def test_two_variations_with_one_first_move_are_never_confused():
    game = cb.loads("1. e4 {a} (1. e4 {b} c5) e5 *")
    main, twin = game.root().variations
    twin.comment = "c"
    game.root().promote_to_main(twin)
    assert shape(game.tree()) == "e2-e4 {c} (e2-e4 {a} e7-e5) c7-c5"
    main.comment = "d"
    assert shape(game.tree()) == "e2-e4 {c} (e2-e4 {d} e7-e5) c7-c5"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda node: node.add_line("Nf6 Nf3 Ke5"), "ply 4, in a variation from ply 1: Ke5"),
        (lambda node: node.add_variation("Nf6", glyphs=["!"]), "ply 2.*glyphs"),
        (lambda node: node.promote("Nf6"), r"'Nf6' is not among the variations here \(d7-d5\)"),
        (lambda node: node.remove_variation(1), "not among the variations"),
        (lambda node: setattr(node, "comment", ["x"]), "ply 1.*comments: expected text"),
    ],
)
def test_a_wrong_edit_of_a_node_raises_at_once_and_changes_nothing(edit, message):
    game = cb.loads(NOTED)
    with pytest.raises(cb.CrossboardError, match=message):
        edit(game.root().variations[1])
    assert game == cb.loads(NOTED)


@pytest.mark.parametrize("edit", [lambda n: n.cut(), lambda n: n.remove_variation(0)])
@pytest.mark.parametrize(
    "text", [MATE, '[Termination "Time forfeit"]\n' + MATE.replace("Qh4#", "d5")]
)
def test_the_result_goes_with_the_end_of_the_main_line(edit, text):
    game = cb.loads(text)
    with pytest.warns(cb.EditWarning, match=r"the result \(.*second won\)"):
        edit(game.mainline()[1])
    for each in game, cb.loads(cb.dumps(game, "pgn")):
        report = cb.check(each, strict=True)
        assert (report.valid, report.status, report.winner) == (True, "in_progress", None)


def test_the_result_stays_through_other_edits_unless_the_board_denies_it():
    game = cb.loads("1. f3 (1. e4) (1. d4) e5 1-0")
    game.root().promote("d4")
    game.root().remove_variation("e4")
    last = game.end().add_variation("g4")
    assert game.winner == "first"
    with pytest.warns(cb.EditWarning, match="first won"):
        last.add_variation("Qh4#")
    assert cb.check(game).winner == "second"


def test_times_go_with_their_moves():
    game = cb.Game(cb.Board.start().feen(), [("e2-e4", 3.0), ("e7-e5", 4.0)])
    node = game.mainline()[0]
    node.promote_to_main(node.add_variation("c5"))
    assert game.moves == [("e2-e4", 3.0), ("c7-c5", 0.0)]
    node.demote("c5")
    assert game.moves == [("e2-e4", 3.0), ("e7-e5", 4.0)]


def test_a_promoted_variation_keeps_its_name_for_when_it_is_one_again():
    game = cb.loads("1. e4 e5 ({Or} 1... c5) *")
    tree = game.tree()
    tree[1].variations[0].name = "Sicilian"
    game.set_tree(tree)
    game.mainline()[0].promote("c5")
    assert shape(game.tree()) == "e2-e4 {Or} c7-c5 (e7-e5)"
    game = cb.loads(cb.dumps(game))
    game.mainline()[0].promote("e5")
    assert game.tree()[1].variations[0].name == "Sicilian"


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_give_the_tree_that_python_chess_gives(seed):
    pgn = pytest.importorskip("chess.pgn")
    rng, game, theirs = Random(seed), cb.Game.from_board(cb.Board.start()), pgn.Game()
    for step in range(150):
        mine, other = game.root(), theirs
        while other.variations and rng.random() < 0.75:
            index = rng.randrange(len(other.variations))
            mine, other = mine.variations[index], other.variations[index]
        fresh = [move for move in other.board().legal_moves if not other.has_variation(move)]
        if fresh and (not other.variations or rng.random() < 0.6):
            move = rng.choice(fresh)
            mine.add_variation(move.uci(), comment=str(step))
            other.add_variation(move, comment=str(step))
        elif other.variations:
            edit = rng.choice(["promote", "demote", "promote_to_main"] * 3 + ["remove_variation"])
            index = rng.randrange(len(other.variations))
            getattr(mine, edit)(index)
            getattr(other, edit)(other.variations[index].move)
    with warnings.catch_warnings(action="error"):
        again = pgn.read_game(io.StringIO(cb.dumps(game, "pgn")))
    assert str(again.mainline()) == str(theirs.mainline())
    assert str(again).partition("\n\n")[2] == str(theirs).partition("\n\n")[2]


# A game from a board


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        (lambda: cb.Board("4k3/8/8/8/8/8/8/R3K3 b Q - 12 40"), "Kd7 O-O-O+"),
        (lambda: cb.Board.start("chess", "shogi"), ""),
        (lambda: cb.Board.start("shogi"), "7g7f 3c3d 8h2b+"),
        (lambda: cb.Board(cb.Board.start().feen(), allow_pass=True), "e4 ..."),
        (lambda: cb.Board.start("crazyhouse"), "e4 d5 exd5"),
    ],
)
def test_a_game_from_a_board_leads_to_that_board(board, moves):
    board = board()
    for move in moves.split():
        board.push(board.parse_move(move))
    game = cb.loads(cb.dumps(cb.Game.from_board(board)))
    again = game.board()
    assert cb.check(game, strict=True).valid
    assert (again, again.ply, game.status) == (board, board.ply, None)
    assert (again.halfmove_clock, again.move_number) == (board.halfmove_clock, board.move_number)


def test_a_game_from_a_board_has_its_outcome():
    game = cb.Game.from_board(cb.loads(MATE).board())
    assert (game.status, game.winner, len(game.moves)) == ("checkmate", "second", 4)


# A node's values


def test_evaluations_and_arrows_are_set_beside_the_words_and_python_chess_reads_them():
    game = cb.loads("1. e4 {[%eval 0.3] solid [%csl Ga1]} e5 {評価値 -120} *")
    first, second = game.mainline()
    assert (first.evaluation, second.evaluation, game.root().evaluation) == (
        cb.Score(30),
        cb.Score(-120),
        None,
    )
    first.evaluation, first.arrows = cb.Score(mate=-3), ["Re2e4", ("d1", "h5"), *first.arrows]
    second.evaluation = None
    assert first.comment == "[%csl Ga1][%cal Re2e4,Gd1h5] [%eval #-3] solid"
    assert (second.evaluation, first.arrows[1].colour) == (None, "red")
    theirs = pytest.importorskip("chess.pgn").read_game(io.StringIO(cb.dumps(game, "pgn"))).next()
    assert (theirs.eval().white().mate(), len(theirs.arrows())) == (-3, 3)
    first.evaluation, first.arrows = 25, None
    assert first.comment == "[%eval 0.25] solid"


def test_a_clock_that_is_set_leaves_the_other_readings_as_they_were():
    readings = "0:01:00", "0:00:58", "0:00:50", "0:00:55"
    moves = map("{} {{[%clk {}]}}".format, ["e4", "e5", "Nf3", "Nc6"], readings)
    game = cb.loads(f'[TimeControl "60+0"]\n1. {" ".join(moves)} *')
    nodes, times = game.mainline(), game.moves
    nodes[0].clock = 57.5
    assert [seconds for _, seconds in times] == [2.5, 2, 7.5, 3]
    nodes[1].clock = 3723.25  # No move of this control leaves so much.
    for each in game, cb.loads(cb.dumps(game, "pgn")):
        assert [node.clock for node in each.mainline()] == [57.5, 3723.25, 50, 55]
    assert (nodes[1].comment, game.root().clock) == ("[%clk 1:02:03.25]", None)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("evaluation", cb.Score()),
        ("evaluation", cb.Score(1, 2)),
        ("evaluation", True),
        ("evaluation", 0.5),
        ("clock", -1),
        ("clock", "1:00"),
        ("arrows", ["e2e4", "]"]),
    ],
)
def test_a_wrong_value_of_a_node_changes_nothing(name, value):
    game = cb.loads(NOTED)
    with pytest.raises((cb.CrossboardError, TypeError)):
        setattr(game.end(), name, value)
    assert game == cb.loads(NOTED)
