"""The study page's requests, on a damaged file of games."""

from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec

import crossboard as cb
from crossboard.archive.find.filters import Filters
from crossboard.formats.base import ReadOptions
from crossboard.present.web import game_json
from crossboard.server import exports
from crossboard.server.messages import decode
from crossboard.server.study import collection, edits, evaluating, tree
from crossboard.server.study.history import Study
from crossboard.server.study.library.exercises import next_exercise
from crossboard.server.study.library.library import Library
from crossboard.server.study.library.openings import report_on
from crossboard.server.study.position_editor import AnyChange, PositionEditor, Setting
from crossboard.server.study.progress import Progress
from fuzz.mutations import encoded, mutated

_FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
_WORDS = "good", "}", "好手\n*x", "[%eval 1]", "1-0", "2024.01.01", "é", "", "\0", '"'
_LISTS = [
    "eco\tname\tpgn\nB20\tSicilian\t1. e4 c5\nC20\tOpen: Any\t1. e4 e5\n",
    '[ECO "C20"]\n[Opening "Open"]\n[Variation "Any"]\n\n1. e4 e5 *\n',
]
_TAGS = "White", "Result", "Date", "FEN", "TimeControl", "戦型", "a b", ""


def study_of_file(rng: Random, path: Path) -> None:
    """If a game is written back, every other must be as it was."""
    games = sorted(each for each in _FIXTURES.glob("*.*") if each.name != "style.toml")
    texts = [each.read_text(encoding="utf-8") for each in games]
    text = rng.choice(texts)
    path.write_bytes(
        data := encoded(mutated(text, texts, rng) if rng.random() < 0.6 else text, rng)
    )
    with closing(Library([path])) as library:
        while library.read_on():
            pass
        msgspec.json.encode(library.listing(Filters(), 0))
        msgspec.json.encode(report_on(library, Filters(player=(rng.choice("aeio"),))))
        next_exercise(library, Filters(), rng.choice(["first", "second"]), {}, None)
        if not len(library.games):
            return
        number, before = rng.randrange(len(library.games)), list(cb.read(path))
        game = _edited(library.open(number).game, rng)
        to_utf_8 = rng.random() < 0.2
        try:
            library.write(number, game, to_utf_8)
        except cb.CrossboardError:
            assert path.read_bytes() == data, "a refusal has changed the file"
            return
        after = list(cb.read(path))
        path.write_bytes(data)
        del before[number], after[number]
        assert before == after, "writing a game back has changed another"


def opening_list(rng: Random, path: Path) -> None:
    path.write_bytes(encoded(mutated(rng.choice(_LISTS), _LISTS, rng), rng))
    cb.openings(_FIXTURES / "game.pgn", opening_list=path, depth=4, jobs=1)


def kept_by_study(rng: Random, path: Path) -> None:
    """A damaged file in the server's folder gives a warning at most."""
    name = rng.choice([".progress.json", ".collection.json"])
    text = (_FIXTURES.parent / "released" / "0.3.0" / "served" / name).read_text()
    path.write_bytes(data := encoded(mutated(text, [text], rng), rng))
    with TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(data)
        collection.files_to_open(Path(folder), [], ReadOptions(), str)
        Progress(Path(folder, ".progress.json"), str).solve("any")


def _edited(game: cb.Game, rng: Random) -> cb.Game:
    study = Study("", game, game)
    for _ in range(rng.randint(1, 6)):
        frames = game_json(study.game, board_too=False)["frames"]
        msgspec.json.encode([frames, evaluating.graph(study.game, {})])
        if not frames:
            return game
        with suppress(cb.CrossboardError):
            request = msgspec.json.encode(_edit(study.game, frames, rng))
            study.add(study.edited(decode(request, edits.AnyEdit))[0], 5)
    exports.offers(study.game)
    return study.game


def _edit(game: cb.Game, frames: list[dict], rng: Random) -> dict[str, object]:
    frame, steps = rng.choice(frames), []
    while "parent" in frame:
        steps.insert(0, (frame["pan"], int(rng.random() < 0.01)))
        frame = frames[frame["parent"]]
    kind = rng.choice(["play", "play", "promote", "delete", "comment", "glyphs", "tags"])
    moves = tree.board_at(game, steps).legal_moves() if kind == "play" else []
    fields = {
        "play": {"moves": [str(rng.choice(moves or _WORDS))]},
        "promote": {"to": rng.choice(["up", "main"])},
        "comment": {"text": rng.choice(_WORDS)},
        "glyphs": {"glyphs": [rng.choice([1, 4, 146, -1, 10**30])]},
        "tags": {"changes": {rng.choice(_TAGS): rng.choice([None, *_WORDS])}},
    }
    return {"edit": kind, "steps": steps, **fields.get(kind, {})}


def position_editor(rng: Random, path: Path) -> None:
    styles = rng.choice(cb.style_names()), rng.choice(cb.style_names())
    try:
        editor = PositionEditor(Setting(styles))
    except cb.CrossboardError:  # not every pair can meet
        return
    with path.open("wb", buffering=0) as log:
        for _ in range(10):
            described = editor.describe()
            request = msgspec.json.encode(_change(described, rng))
            log.write(msgspec.json.encode(described["setting"]) + request + b"\n")
            with suppress(cb.CrossboardError):
                editor = PositionEditor(described["setting"]).changed(decode(request, AnyChange))


def _change(described: dict, rng: Random) -> dict[str, object]:
    def square() -> str:
        return rng.choice("abcdefghij") + rng.choice(["1", "2", "5", "8", "9", "10", "1A", ""])

    text = described["fen"] or described["setting"].feen
    piece = rng.choice(rng.choice(described["sides"])["pieces"]) + rng.choice(["", "", "'", "^"])
    return rng.choice(
        [
            *[{"change": "put", "piece": piece, "origin": square(), "target": square()}] * 4,
            {"change": "hold", "piece": piece, "count": rng.choice([0, 1, 99, 100])},
            {"change": "castling", "rook": square(), "may": rng.random() < 0.5},
            {"change": "turn", "side": rng.randrange(3)},
            {"change": "typed", "text": mutated(text, [text], rng)},
            {"change": "clear"},
        ]
    )
