"""Whatever is given for an argument or put in a field, the error is one of ours and says why."""

import inspect
import io
import linecache
from copy import deepcopy
from datetime import date
from pathlib import Path
from random import Random

import pytest

import crossboard as cb
from crossboard.archive.find.filters import Filters

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

PACKAGE = str(Path(cb.__file__).parent)
TEXTS = {
    "pgn": '[White "A"]\n[TimeControl "60+1"]\n\n'
    "1. e4! {[%clk 0:01:00] a} (1. d4 {b}) e5 {[%clk 0:00:59]} 1-0",
    "kif": "先手：A\n手数----指手--\n1 ７六歩(77) (0:01/0:00:01)\n*a\n"
    "2 ３四歩(33) (0:02/0:00:02)\n3 投了\n",
    "dhtmlxq": '[Game "Chinese Chess"]\n\n1. h2e2 {a} (1. b2e2) h9g7 *',
}
META_KEYS = (
    "name event round started_at href annotations untimed allow_pass halfmove_clock move_number "
    "declaration ending ending_seconds bookmarks pgn_tags kif_tags csa_tags later_edition "
    "round_label mine"
)


def odd_values(is_endless=True):
    endless = []
    endless.append(endless if is_endless else None)
    scalars = [None, True, 0, -1, 7, 10**30, 1.5, float("nan"), "", "x", "\ud800", b"x", object()]
    holders = [[], [1], ["x"], [None], [[]], [("x", "y")], (1, 2), {1}, {}, {1: 2}, {"x": object()}]
    ours = [cb.Action.parse("e2-e4"), cb.Node("e4"), cb.Line(), cb.Board.start()]
    return [*scalars, *holders, *ours, endless, date(2020, 1, 2), len, io.StringIO("x")]


def is_clear(error, label):
    """It is one that the library raises on purpose, and not one that it ran into."""
    if isinstance(error, cb.CrossboardError | OSError):
        return True
    if isinstance(error, TypeError) and "unhashable type" in str(error):
        return "parse" in label  # which a cache stands in front of
    if isinstance(error, UnicodeError):
        return "path=" in label or "source" in label  # as for any file's name
    last = error.__traceback__
    while last.tb_next:
        last = last.tb_next
    file = last.tb_frame.f_code.co_filename
    is_raised = linecache.getline(file, last.tb_lineno).lstrip().startswith("raise ")
    return isinstance(error, TypeError | ValueError | IndexError) and PACKAGE in file and is_raised


def unclear(label, call, *arguments, **keywords):
    try:
        result = call(*arguments, **keywords)
        if inspect.isgenerator(result) or isinstance(result, map):
            list(result)
    except Exception as error:
        return [] if is_clear(error, label) else [f"{label}: {error!r:.120}"]
    return []


def calls(folder):
    """Each public callable, made anew, with arguments that are right."""
    path = folder / "game.pgn"
    path.write_text(TEXTS["pgn"])

    def game():
        return cb.loads(TEXTS["pgn"])

    def match():
        return cb.Match.start(time="3+2")

    right = {
        "game": game, "games": game, "source": lambda: path, "sources": lambda: path,
        "path": lambda: folder / "out.pgn", "text": lambda: TEXTS["pgn"], "move": lambda: "d4",
        "moves": lambda: ["d4"], "action": lambda: "e4", "board": cb.Board.start,
        "main_line": cb.Line, "setup": lambda: game().setup,
    }  # fmt: skip
    things = {name: getattr(cb, name) for name in cb.__all__}
    found = {name: lambda f=f: f for name, f in things.items() if inspect.isfunction(f)}
    found |= {name: lambda n=name: things[n] for name in ("Game", "GameNode", "Match")}
    found |= {
        f"{name}.parse": lambda t=thing: t.parse
        for name, thing in things.items()
        if hasattr(thing, "parse")
    }
    for make in game, match, lambda: game().root():
        for name, _ in inspect.getmembers(type(make()), inspect.isroutine):
            if not name.startswith("_") and name not in ("player", "unreadable", "png", "gif"):
                found[f"{type(make()).__name__}.{name}"] = lambda m=make, n=name: getattr(m(), n)
    return found, right


def test_every_argument(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found, right = calls(tmp_path)
    faults = []
    for label, make in found.items():
        parameters = dict(inspect.signature(make()).parameters)
        filters = Filters.__struct_fields__ if parameters.pop("filters", None) else ()
        needed = [name for name, each in parameters.items() if each.default is each.empty]
        for name in *parameters, *filters:
            for value in odd_values(is_endless=False):
                given = {each: right[each]() for each in needed if each != name} | {name: value}
                given |= {"jobs": 1} if "jobs" in parameters and name != "jobs" else {}
                faults += unclear(f"{label}({name}={value!r:.20})", make(), **given)
    assert faults == []


def slots(value, path):
    """Each place in a game's dictionaries and lists."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(item, dict | list):
            yield from slots(item, (*path, key))


def put(game, path, value):
    if len(path) == 1:
        return setattr(game, path[0], value)
    holder = getattr(game, path[0])
    for key in path[1:-1]:
        holder = holder[key]
    if isinstance(holder, tuple):  # It is a move with its seconds.
        game.moves[path[1]] = (value, holder[1]) if path[2] == 0 else (holder[0], value)
    else:
        holder[path[-1]] = value
    return None


@pytest.mark.parametrize("own", TEXTS)
def test_every_field_of_a_game(own, rounds=150):
    rng, sound, faults = Random(own), cb.loads(TEXTS[own]), []
    sound.moves = list(map(list, sound.moves))
    fields = "setup moves status winner draw_offered_by meta sides extra problems source index line"
    paths = [(name,) for name in fields.split()] + [("meta", key) for key in META_KEYS.split()]
    paths += [
        path for name in ("moves", "meta", "sides") for path in slots(getattr(sound, name), (name,))
    ]
    paths += [("extra", "mine"), ("extra", 1), ("meta", 1), ("sides", "first", "mine")]
    cases = [(path, index) for path in paths for index in range(len(odd_values()))]
    for path, index in rng.sample(cases, min(rounds, len(cases))):
        game, value = deepcopy(sound), odd_values()[index]
        put(game, path, value)
        label = f"{path} = {value!r:.20}"
        for level in "format", "rules":
            try:
                cb.check(game, level).to_dict()
            except Exception as error:
                faults.append(f"{label}: check: {error!r:.120}")
        for to in "pcn", "jsonl", "pcn-plies", "fen", own, *["csa", "ki2", "usi"] * (own == "kif"):
            faults += unclear(f"{label}: {to}", cb.dumps, game, to)
        for use in ["replay", "board", "tree", "to_dict", "html", "svg", "__repr__", "end"]:
            faults += unclear(f"{label}: {use}", getattr(game, use))
        faults += unclear(f"{label}: Match", cb.Match, game)
        faults += unclear(f"{label}: set_tree", game.set_tree, cb.Line())
    assert faults == []


def test_every_field_of_a_tree():
    faults = []
    for kind in cb.Node, cb.Line:
        for field in kind.__struct_fields__:
            for value in odd_values():
                game = cb.loads(TEXTS["pgn"])
                tree = game.tree()
                line = tree[0].variations[0]
                setattr(line if kind is cb.Line else line[0], field, value)
                label = f"{field} = {value!r:.20}"
                faults += unclear(label, tree.walk) + unclear(label, game.set_tree, tree)
                assert cb.loads(cb.dumps(game)).tree()[0].variations, label
    assert faults == []


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("moves", ["e2-e4"], "moves[0]: expected an action and its seconds"),
        ("moves", [("e2-e4", -1)], "moves[0][1]: expected a number >= 0"),
        ("status", "resigned", "status: 'resigned' is not known; did you mean 'resignation'?"),
        ("winner", "white", "winner: 'white' is not known"),
        ("meta", None, "meta: expected a dictionary, got None"),
        ("setup", cb.Board.start(), "setup: expected a FEEN, as text, got Board"),
    ],
)
def test_check_reports_a_wrong_field_and_dumps_raises(field, value, message):
    game = cb.loads("1. e4 *")
    setattr(game, field, value)
    (problem,) = cb.check(game).errors
    assert (problem.code, problem.message[: len(message)]) == ("schema", message)
    with pytest.raises(cb.RecordError) as raised:
        cb.dumps(game)
    assert str(raised.value) == problem.message


def test_a_status_may_be_given_by_its_name():
    game = cb.loads("1. e4 1-0")
    game.status = "resignation"
    assert cb.check(game).to_dict()["status"] == "resignation"
    assert cb.loads(cb.dumps(game, "pgn")).status is cb.Status.RESIGNATION


def test_what_is_no_game_gets_a_report_too():
    assert "expected a Game" in cb.check("game.pgn").errors[0].message
