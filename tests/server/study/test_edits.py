import pytest

import crossboard as cb
from crossboard.archive.find.matcher import parse_filters
from crossboard.server import exports
from crossboard.server.study import edits, tree
from crossboard.server.study.history import Study


def steps(moves):
    return [(move, 0) for move in moves.split()]


def edited(pgn, edit):
    game = cb.loads(pgn)
    reached = edit.apply(game)
    return " ".join(cb.dumps(game, "pgn").partition("\n\n")[2].split()), reached


def test_a_new_move_is_a_variation_and_a_known_one_is_followed():
    text, reached = edited("1. e4 e5 2. Nf3 *", edits.Play(steps("e2-e4"), ["e5", "Bc4", "Bc5"]))
    assert text == "1. e4 e5 2. Nf3 ( 2. Bc4 Bc5 ) *"
    assert reached == steps("e2-e4 e7-e5 f1-c4 f8-c5")


def test_what_is_tried_after_the_end_is_not_made_part_of_the_game():
    game, end = cb.loads("1. e4 e5 1-0"), steps("e2-e4 e7-e5")
    for move in "Nf3", "Bc4":
        reached = edits.Play(end, [move]).apply(game)
    assert cb.dumps(game, "pgn").endswith("1. e4 e5 ( 1... e5 2. Nf3 ( 2. Bc4 ) ) 1-0\n")
    assert reached == [("e2-e4", 0), ("e7-e5", 1), ("f1-c4", 0)]


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ("up", "1. e4 ( 1. d4 d5 ( 1... f5 2. c4 ) ( 1... Nf6 ) ) *"),
        ("main", "1. d4 ( 1. e4 ) 1... f5 ( 1... d5 ) ( 1... Nf6 ) 2. c4 *"),
    ],
)
def test_a_variation_is_promoted_from_any_of_its_moves(to, expected):
    within = steps("d2-d4 f7-f5 c2-c4")
    pgn = "1. e4 (1. d4 d5 (1... Nf6) (1... f5 2. c4)) *"
    assert edited(pgn, edits.Promote(within, to)) == (expected, within)


def test_variations_that_start_alike_are_told_apart():
    pgn, second = "1. e4 (1. e4 c5) e5 *", [("e2-e4", 1), ("c7-c5", 0)]
    promoted = "1. e4 ( 1. e4 e5 ) 1... c5 *", steps("e2-e4 c7-c5")
    assert edited(pgn, edits.Promote(second, "main")) == promoted
    assert edited(pgn, edits.Delete(second[:1])) == ("1. e4 e5 *", [])


def test_a_comment_leaves_commands_alone():
    pgn, at = "1. e4 { [%eval 0.3] old [%cal Ge2e4] } *", steps("e2-e4")
    assert edited(pgn, edits.Comment(at, "new"))[0] == "1. e4 { [%eval 0.3] [%cal Ge2e4] new } *"
    assert edited("1. e4 {old} *", edits.Comment(at, " "))[0] == "1. e4 *"


def test_an_illegal_move_of_a_record_can_be_deleted():
    game = cb.Game(cb.Board().feen(), [("e2-e4", 0), ("e7-e1", 0)])
    edits.Delete(steps("e2-e4 e7-e1")).apply(game)
    assert cb.check(game).valid
    assert len(game.moves) == 1


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (edits.Play(steps("e2-e4"), ["Ke2"]), "ply 2"),
        (edits.Delete(steps("d2-d4")), "has no move 'd2-d4'"),
        (edits.Tags([], {"Event": "x", "WhiteElo": "strong"}), "whole number"),
        (edits.Glyphs([], [1]), "no move to take a glyph"),
    ],
)
def test_a_wrong_edit_changes_nothing(edit, words):
    game = cb.loads("1. e4 e5 *")
    study = Study("", game, game)
    with pytest.raises(cb.CrossboardError, match=words):
        study.edited(edit)
    assert study.game == cb.loads("1. e4 e5 *")


def test_undo_takes_a_comment_whole_and_leads_back_to_the_saved_game():
    game, at = cb.loads("1. e4 e5 1-0"), steps("e2-e4")
    study = Study("", game, game)
    for edit in edits.Comment(at, "g"), edits.Comment(at, "good"), edits.Delete(at):
        version, notes = study.edited(edit)
        study.add(version, 10)
    assert "the result" in notes[0]
    assert (study.step(-1), study.game.mainline()[0].comment) == (at, "good")
    study.step(-1)
    assert (study.saving, study.can_undo) == ("unchanged", False)
    study.step(1)
    assert (study.saving, study.can_redo) == ("unsaved", True)


def test_only_so_many_edits_can_be_undone():
    study = Study("", cb.loads("1. e4 *"), None)
    for name in "abcd":
        study.add(study.edited(edits.Tags([], {"White": name}))[0], 2)
    study.step(-1)
    study.step(-1)
    assert (study.game.tags["White"], study.can_undo) == ("b", False)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"pattern": "Nf3"}, "e2-e4 e7-e5 g1-f3"),
        ({"pattern": "pd6", "variations": True, "player": "?"}, ""),
        ({"pattern": "pd6", "variations": True}, "e2-e4 c7-c5 b1-c3 d7-d6"),
        ({"result": "*"}, ""),
    ],
)
def test_a_game_opens_where_it_matched(filters, expected):
    game = cb.loads("1. e4 e5 (1... c5 2. Nc3 Nc6 (2... d6)) 2. Nf3 Nc6 *")
    assert tree.steps_to_match(game, parse_filters(filters)) == steps(expected)


def test_each_format_says_what_it_would_lose_or_why_it_cannot():
    game = cb.loads("position startpos moves 7g7f 3c3d")
    game.root().add_variation("2g2f", comment="é")
    game.tags.update(White="../a b", Black="乙")
    offers = {each.key: each for each in exports.offers(game)}
    assert (offers["kifu"].name, offers["kifu"].loses) == ("a-b-乙.kifu", [])
    assert "variations" in offers["csa"].loses
    assert "'é' is not in Shift_JIS" in offers["kif"].refusal
    assert "cannot hold shogi" in offers["dhtmlxq"].refusal
