"""What a release promised: its interface, and that the files it wrote still read the same."""

import inspect
import json
import shutil
from enum import Enum
from pathlib import Path

import pytest
import typer.main
from seats import Seat, play
from serving import serving

import crossboard as cb
from crossboard.cli import app
from crossboard.learning.store import Store
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.network import network_for

RELEASED = Path(__file__).parent / "released"
INTERFACES = sorted(RELEASED.rglob("interface.txt"))
ARRAYS = "--mover-view", "--masks"
ARENA = ["builtin", "builtin", "--style=chess/shogi", "--games=2", "--nodes=50", "--max-plies=12"]
INTERNAL = {"Game.facts", "Game.from_dict", "Game.game_tree", "Game.of_pcn", "Game.player"}
INTERNAL |= {"Game.problems", "Game.require_whole", "Game.unreadable", "Problem.at_line"}
UPGRADED = {"crossboard play --level"}  # The changelog has the step for each.


def signature(name, thing):
    bare = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(thing).parameters.values()
        if each.name != "self"
    ]
    return f"{name}{inspect.Signature(bare)}"


def library():
    for name in cb.__all__:
        thing = getattr(cb, name)
        if not inspect.isclass(thing):
            yield signature(name, thing)
        elif issubclass(thing, BaseException):
            yield f"{name}: {', '.join(base.__name__ for base in thing.__bases__)}"
        elif issubclass(thing, Enum):
            yield from (f"{name}.{member.name}" for member in thing)
        else:
            yield signature(name, thing)
            for member, value in inspect.getmembers(thing):
                if not member.startswith("_") and (path := f"{name}.{member}") not in INTERNAL:
                    yield signature(path, value) if inspect.isroutine(value) else path


def command_line():
    for name, command in typer.main.get_command(app).commands.items():
        for parameter in command.params:
            yield from (f"crossboard {name} {option}" for option in parameter.opts)


def interface():
    return [*library(), *command_line()]


def test_nothing_is_public_that_is_not_written_down():
    """What is new goes into the next release's interface.txt."""
    written = {line for path in INTERFACES for line in path.read_text().splitlines()}
    assert [line for line in interface() if line not in written] == []


def parameters_of(line):
    arguments = line[line.index("(") :].replace("<factory>", "...")
    return inspect.signature(eval(f"lambda {arguments[1:-1]}: None")).parameters


def takes_every_call_of(new, old):
    """A parameter may gain a default, and new ones with defaults may follow."""
    old, new = parameters_of(old), parameters_of(new)
    by_place = [name for name, each in old.items() if each.kind == each.POSITIONAL_OR_KEYWORD]
    return (
        [*new][: len(by_place)] == by_place
        and all(name in new and new[name].kind == each.kind for name, each in old.items())
        and all(
            each.default is not each.empty or (name in old and old[name].default is each.empty)
            for name, each in new.items()
            if each.kind != each.VAR_KEYWORD
        )
    )


@pytest.mark.parametrize("path", INTERFACES, ids=lambda path: path.parent.name)
def test_what_a_release_offered_is_still_there(path):
    now = {line.partition("(")[0]: line for line in interface()}
    for line in set(path.read_text().splitlines()) - UPGRADED:
        new = now[line.partition("(")[0]]
        assert new == line or takes_every_call_of(new, line), line


@pytest.mark.parametrize("new", ["f(b, a=1)", "f(a)", "f(a, b)", "f(a, *, b=1)", "f(a, b=1, *, c)"])
def test_a_break_is_noticed(new):
    assert not takes_every_call_of(new, "f(a, b=1)")


@pytest.mark.parametrize(
    "path", sorted(RELEASED.glob("*/game.*")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_a_file_that_a_release_wrote_reads_the_same(path):
    expected = json.loads((path.parent / "expected.json").read_text("utf-8"))[path.name]
    game = cb.load(path)
    assert game.to_dict() == expected
    assert cb.check(game, strict=True).valid


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*.parquet")), ids=lambda path: path.name)
def test_parquet_keeps_its_columns(path, cli, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    cli("convert", path.parent / "game.pgn", "--rows", path.stem, "-o", "now.parquet")
    then = parquet.read_table(path).drop_columns(["source"] * (path.stem == "games"))
    assert parquet.read_table(tmp_path / "now.parquet").select(then.column_names) == then


@pytest.mark.parametrize("line", (RELEASED / "keys.txt").read_text().splitlines())
def test_a_position_keeps_its_key(line):
    key, styles, position = line.split(" ; ")
    assert cb.Board(position, *styles.split()).key() == int(key, 16)


def test_arrays_keep_their_layout(cli, tmp_path):
    numpy, then = pytest.importorskip("numpy"), RELEASED / "0.2.0"
    cli("arrays", then / "game.pcn", "-o", "arrays", *ARRAYS)
    old, new = (json.loads((at / "arrays/shards.json").read_text()) for at in (then, tmp_path))
    assert old.items() <= new.items()
    old, new = (dict(numpy.load(at / "arrays/shard-00001.npz")) for at in (then, tmp_path))
    assert old and all(numpy.array_equal(array, new[name]) for name, array in old.items())


def test_a_release_s_arena_is_resumed(cli, tmp_path):
    then = (RELEASED / "0.2.0" / "arena.jsonl").read_bytes()
    (tmp_path / "arena.jsonl").write_bytes(then)
    assert json.loads(cli("arena", *ARENA, "-o", "arena.jsonl", "--json").stdout)["games"] == 2
    assert (tmp_path / "arena.jsonl").read_bytes() == then


def test_a_release_s_style_plays_the_same():
    style = cb.load_style(RELEASED / "0.2.0" / "style.toml")
    assert cb.Board.start(style).perft(2) == 36 * 36


def test_a_release_s_live_game_and_unsaved_study_go_on(tmp_path):
    folder = shutil.copytree(RELEASED / "0.2.0" / "served", tmp_path / "games")
    [game], [study] = folder.glob("*.pcn"), folder.glob("studies/*.pcn")
    with serving(folder) as served:
        play("d2-d4", Seat(served.owner, game.stem))
        frames = served.owner.ask("/api/study/open", {"id": study.stem})["game"]["frames"]
    assert [move for move, _ in cb.load(game).moves] == ["e2-e4", "c7-c6", "d2-d4"]
    assert (frames[-1]["pan"], served.warnings) == ("h3-e3", [])


def test_a_release_s_network_gives_the_same_scores():
    then = RELEASED / "0.3.0"
    for line in (then / "network-scores.txt").read_text().splitlines():
        score, feen = line.split(" ; ")
        board = cb.Board(feen)._base
        network = network_for(board.setup, str(then / "chess-shogi.network"))
        evaluator = Evaluator(board.machine.state)
        evaluator.prepare(evaluation_tables_of(board.setup, network))
        assert evaluator.evaluate() == int(score)


@pytest.mark.parametrize(
    ("name", "game", "lines"), [("variants.ini", "pinned", 2565), ("armies.toml", "duel", 480)]
)
def test_a_release_s_other_styles_play_the_same(name, game, lines):
    cb.load_style(RELEASED / "0.3.0" / name)
    assert cb.Board.start(game).perft(2) == lines


def test_a_release_s_list_still_names_openings(cli):
    then = RELEASED / "0.3.0"
    done = cli("openings", "-", "--opening-list", then / "openings.tsv", input="1. b4 *")
    assert "A00 Polish Opening" in done.stdout


def test_a_release_s_training_goes_on_from_its_games():
    [batch] = Store(RELEASED / "0.3.0" / "training").newest_first()
    [game] = batch.samples
    assert (game.score, len(game.leads), cb.Board(game.feens[0]).width) == (0, 27, 5)


def test_a_release_s_manifest_still_lets_its_files_be_replaced(cli, tmp_path):
    shutil.copytree(RELEASED / "0.3.0" / "converted", tmp_path / "converted")
    shutil.copy(RELEASED / "0.2.0" / "game.pgn", tmp_path)
    cli("convert", "game.pgn", "-o", "converted/")
    assert [path.name for path in tmp_path.glob("converted/game*")] == ["game.pcn"]
