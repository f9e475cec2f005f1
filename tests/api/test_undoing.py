"""An edit changes what was edited and nothing else, so that undoing it gives the same file."""

import copy
import warnings
from pathlib import Path
from random import Random

import pytest

import crossboard as cb

TESTS = Path(__file__).parent.parent
FOLDERS = TESTS / "fixtures", *(TESTS / "released").iterdir()
SUFFIXES = {".pgn": "pgn", ".kif": "kif", ".kifu": "kif", ".ki2": "ki2", ".csa": "csa"}
SUFFIXES |= {".pcn": "pcn", ".dhtmlxq": "dhtmlxq", ".xqf": "dhtmlxq", ".jkf": "kif"}
SAMPLES = sorted(path for at in FOLDERS for path in at.glob("*.*") if path.suffix in SUFFIXES)

pytestmark = pytest.mark.filterwarnings("ignore::crossboard.ConversionWarning")


def any_node(game, rng):
    node = game.root()
    while node.variations and rng.random() < 0.9:
        node = rng.choice(node.variations)
    return node


def promote(game, rng):
    forks = [node for node in (game.root(), *game.mainline()) if len(node.variations) > 1]
    node = rng.choice([*forks, any_node(game, rng)])
    order = node.variations
    if order:
        node.promote_to_main(rng.choice(order))
    yield
    for each in reversed(order):
        node.promote_to_main(each)


def try_a_move(game, rng):
    node = any_node(game, rng)
    order = node.variations
    fresh = [m for m in node.board().legal_moves() if m not in [each.action for each in order]]
    added = node.add_variation(rng.choice(fresh), comment="try") if order and fresh else None
    if added:
        node.promote_to_main(added)
    yield
    if added:
        node.promote_to_main(order[0])
        node.remove_variation(added)


def mark(game, rng):
    node = any_node(game, rng)
    glyphs = node.glyphs
    node.glyphs += (5,) if node.parent else ()
    yield
    node.glyphs = glyphs


def retime(game, rng):
    moves = list(game.moves)
    game.moves = [(action, seconds / 2) for action, seconds in moves]
    yield
    game.moves[:] = moves


def replace_the_tree(game, rng):
    tree = game.tree()
    changed = copy.deepcopy(tree)
    changed.comments.append("new")
    game.set_tree(changed)
    yield
    game.set_tree(tree)


def rename(game, rng):
    before = game.meta.get("event")
    game.meta["event"] = "Another"
    yield
    game.meta.update(event=before) if before else game.meta.pop("event")


def assert_undone(game, to, seed):
    rng, text, stored = Random(seed), cb.dumps(game, to), copy.deepcopy(game.to_dict())
    kinds = promote, promote, try_a_move, mark, retime, replace_the_tree, rename
    edits = [rng.choice(kinds)(game, rng) for _ in range(4)]
    with warnings.catch_warnings():
        warnings.simplefilter("error", cb.EditWarning)
        for edit in edits:
            next(edit)
            assert cb.loads(cb.dumps(game)) == game
        for edit in reversed(edits):
            next(edit, None)
    assert game.to_dict() == stored
    assert to == "pcn" or cb.dumps(game, to) == text  # The keys of JSON have no order.


def sound_games(path, most):
    games = (game for game, _ in zip(cb.read(path), range(most), strict=False))
    return [game for game in games if cb.check(game, strict=True).valid]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_each_sample_is_written_the_same_after_edits_that_are_undone(path):
    for seed in range(8):
        for game in sound_games(path, 3):
            assert_undone(game, SUFFIXES[path.suffix], seed)


def test_other_people_s_games_are_too(corpus):
    paths = sorted(path for path in corpus.glob("*/*") if path.suffix in SUFFIXES)
    games = [(path, game) for path in paths for game in sound_games(path, 2)]
    assert len(games) > 50
    for seed, (path, game) in enumerate(games):
        is_shogi = game.sides.get("second", {}).get("style") in ("shogi", "minishogi")
        assert_undone(
            game, "kif" if is_shogi and path.suffix == ".pgn" else SUFFIXES[path.suffix], seed
        )
