"""The tree of comments and variations."""

import pytest

import crossboard as cb
from crossboard import Line, Node

START = cb.Board.start().feen()


def annotated_game():
    inner = Line([Node("c2-c3", glyphs=[5])])
    sicilian = Line([Node("c7-c5"), Node("b1-c3", variations=[inner])], ["Or"], name="Sicilian")
    reply = Node("e7-e5", 2, variations=[sicilian, Line([Node("e7-e6")])])
    nodes = [Node("e2-e4", 1.5, ["Best"], [1]), reply, Node("g1-f3", extra={"eval": 0.2})]
    game = cb.Game(START)
    game.set_tree(Line(nodes, ["Round one"]))
    return game


def test_the_stored_form_is_flat():
    game = annotated_game()
    assert game.moves == [("e2-e4", 1.5), ("e7-e5", 2), ("g1-f3", 0)]
    sicilian = {"moves": [["c7-c5", 0], ["b1-c3", 0]], "name": "Sicilian"}
    assert game.meta["annotations"] == {
        "comments": {"0": ["Round one"], "1": ["Best"]},
        "glyphs": {"1": [1]},
        "extra": {"3": {"eval": 0.2}},
        "variations": [
            {"line": 0, "ply": 2, "comments": {"1": ["Or"]}, **sicilian},
            {"line": 0, "ply": 2, "moves": [["e7-e6", 0]]},
            {"line": 1, "ply": 3, "moves": [["c2-c3", 0]], "glyphs": {"3": [5]}},
        ],
    }


def test_a_tree_survives_a_file_and_is_walked_in_reading_order():
    game = cb.loads(cb.dumps(annotated_game()))
    walked = [f"{ply}:{node.action}" for ply, node in game.tree().walk()]
    assert " ".join(walked) == "1:e2-e4 2:e7-e5 2:c7-c5 3:b1-c3 3:c2-c3 2:e7-e6 3:g1-f3"
    game.set_tree(game.tree())
    assert game == annotated_game()


def test_a_tree_is_a_copy():
    game = annotated_game()
    tree = game.tree()
    tree.comments.append("More")
    tree[0].glyphs.clear()
    tree[2].extra.clear()
    assert game == annotated_game()


def test_a_bare_tree_leaves_no_annotations():
    game = annotated_game()
    game.set_tree(Line([Node("d2-d4")]))
    assert game.to_dict() == {"setup": START, "moves": [["d2-d4", 0]]}


def test_somebody_s_custom_key_of_that_name_is_left_alone():
    game = cb.Game(START, [("e2-e4", 0)], meta={"annotations": ["mine"]})
    game.set_tree(game.tree())
    assert (game.moves, game.meta) == ([("e2-e4", 0)], {"annotations": ["mine"]})


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ({"comments": {"2": ["x"]}}, "comments on ply '2', which is not there"),
        ({"glyphs": {"0": [1]}}, "glyphs on ply '0', which is not there"),
        ({"variations": [{"line": 0, "ply": 2, "moves": []}]}, "replaces a move that is not"),
        ({"variations": [{"line": 1, "ply": 1, "moves": []}]}, "replaces a move that is not"),
    ],
)
def test_annotations_that_do_not_fit_the_moves(stored, message):
    game = cb.Game(START, [("e2-e4", 0)], meta={"annotations": stored})
    assert message in cb.check(game).warnings[0].message
    with pytest.warns(cb.EditWarning, match=message):
        assert [node.action for _, node in game.tree().walk()] == ["e2-e4"]


def test_a_tree_does_not_overwrite_somebody_s_own_key():
    game = cb.Game(cb.Board.start().feen(), [("e2-e4", 0.0)], meta={"annotations": "mine"})
    line = game.tree()
    line[0].comments.append("best by test")
    with pytest.raises(cb.RecordError, match="holds something else"):
        game.set_tree(line)
    assert game.meta == {"annotations": "mine"}
