"""What is fuzzed. Each target makes one input and does with it all that a user could."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from typing import get_args

import crossboard as cb
from crossboard.formats import writing
from crossboard.formats.registry import FORMATS
from crossboard.movetext import Notation
from crossboard.present.replay import replay_of
from crossboard.record.time_control import describe_period, parse_time_control
from crossboard.referee.report import LEVELS
from crossboard.styles import registry
from crossboard.styles.describe import style_notes
from crossboard.styles.fairy import sections
from fuzz.both_paths import assert_paths_agree
from fuzz.engines import engine_client, engine_server
from fuzz.finding import search
from fuzz.mutations import encoded, mutated, with_other_settings
from fuzz.networks import network_file, training_games
from fuzz.packing import packed_file
from fuzz.server import server_requests
from fuzz.study import kept_by_study, opening_list, position_editor, study_of_file
from fuzz.style_keys import with_random_keys
from fuzz.xiangqi import xiangqi_file

Target = Callable[[Random, Path], None]
"""It saves its input at the path before using it, so that even a crash leaves it behind."""

_FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
_STYLE_FILE = _FIXTURES / "style.toml"
_INI = _FIXTURES.parent / "rules" / "variants.ini"
_BUILT_IN = cb.style_names()
_WRITABLE = [name for name, each in FORMATS.items() if each.is_writable]
_CONTROLS = "3+2", "10m 30s", "25/5m", "40/90m+30 then 30m+30", "5m 3x30s", "1h byoyomi 0.5"
_NOTATIONS: dict[Callable[[str], object], tuple[str, ...]] = {
    cb.Square.parse: ("e4", "ab12", "a1A"),
    cb.Piece.parse: ("K^", "+r", "-S'"),
    cb.Piece.parse_pin: ("k^", "+R"),
    cb.StyleLetter.parse: ("C", "s"),
    cb.StyleName.parse: ("CHESS960", "shogi"),
    cb.Actor.parse: ("CHESS:+R", "shogi:+p"),
    cb.QualifiedPiece.parse: ("C:+R", "s:k^"),
    cb.Action.parse: ("e2-e4", "b7+a8=Q", "e1~g1", "+e5", "P*e5", "L.b4", "e4=+P", "..."),
    cb.Status.parse: ("checkmate", "time_limit"),
    cb.Position.parse: ("+r2k^/4//4/K^S'2 2P+B/3p C/s", "k^7/8/1K^6 / m/C"),
}


@cache
def _games() -> dict[str, str]:
    paths = sorted(path for path in _FIXTURES.glob("*.*") if path not in (_STYLE_FILE, _INI))
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


@cache
def _styles() -> list[str]:
    """Renamed, since a user's style may not take the name of one that is built in."""
    paths = sorted((Path(cb.__file__).parent / "styles" / "data").rglob("*.toml"))
    return [
        path.read_text(encoding="utf-8").replace('name = "', 'name = "my', 1)
        for path in (*paths, _STYLE_FILE)
    ]


def _saved(text: str, path: Path) -> str:
    path.write_text(text, encoding="utf-8")
    return text


def game_file(rng: Random, path: Path) -> None:
    name, text = rng.choice(list(_games().items()))
    if rng.random() < 0.25:  # so that every reader meets what every writer can say
        name = rng.choice(_WRITABLE)
        with suppress(cb.CrossboardError):
            text = writing.write(cb.loads(text), name).text
    data = encoded(mutated(text, list(_games().values()), rng), rng)
    path.write_bytes(data)
    told = rng.choice(list(FORMATS)) if rng.random() < 0.05 else None
    assert_paths_agree(data, told)
    for game in list(cb.read(BytesIO(data), format=told))[:6]:
        for level in LEVELS:
            cb.check(game, level).to_dict()
        with suppress(cb.CrossboardError):
            replay_of(game, mechanical=rng.random() < 0.2)
        for to in _WRITABLE:
            _write_and_read_back(game, to)


def _write_and_read_back(game: cb.Game, to: str) -> None:
    try:
        written = writing.write(game, to)
    except cb.CrossboardError:
        return
    # A FEN does not name its style, and an odd board does not give it away.
    style = game.board(0, allow_pass=True).styles[0].name if to == "fen" else None
    again = list(cb.read(BytesIO(written.text.encode()), format=to, style=style))
    reports = [cb.check(each, allow_pass=True) for each in (game, *again)]
    if reports[0].valid:
        assert len(again) == 1, f"one game written as {to} reads back as several or none"
        assert reports[1].valid, f"a valid game written as {to} reads back as an invalid one"
        assert to == "fen" or reports[1].plies == reports[0].plies, f"{to} loses moves"


def search_of_file(rng: Random, path: Path) -> None:
    search(rng, path, list(_games().values()))


def notation(rng: Random, path: Path) -> None:
    parse, samples = rng.choice(list(_NOTATIONS.items()))
    value = parse(_saved(mutated(rng.choice(samples), samples, rng), path))
    assert parse(str(value)) == value, "a value does not read back as itself"


def position(rng: Random, path: Path) -> None:
    samples = _games()["positions.fen"].splitlines()
    text = _saved(mutated(rng.choice(samples), samples, rng), path)
    board = _played(cb.Board(text, rng.choice([None] * 30 + _BUILT_IN)), rng, 8)
    board.svg()
    board.fen()


def move(rng: Random, path: Path) -> None:
    first = rng.choice(_BUILT_IN)
    board = _played(cb.Board.start(first, rng.choice([first] * 20 + _BUILT_IN)), rng, 60)
    names = ["O-O", "同　歩", "前炮退二"]
    for action in rng.choices(board.legal_moves() or [cb.Action.parse("...")], k=3):
        for each in get_args(Notation):
            with suppress(cb.CrossboardError):
                names.append(board.name_move(action, each))
    for name in names:
        text = mutated(name, names, rng)
        _saved(f"{board.feen()}\n{text}", path)
        with suppress(cb.CrossboardError):
            action = board.parse_move(text, rng.choice((None,) * 8 + get_args(Notation)))
            assert action in board.legal_moves(), "a text is read as a move that is not legal"


def time_control(rng: Random, path: Path) -> None:
    for period in parse_time_control(_saved(mutated(rng.choice(_CONTROLS), _CONTROLS, rng), path)):
        describe_period(period)


def style_file(rng: Random, path: Path) -> None:
    mutate = mutated if rng.random() < 0.25 else with_other_settings
    path.write_bytes(encoded(mutate(rng.choice(_styles()), _styles(), rng), rng))
    _use_style(rng, path)


def variants_ini(rng: Random, path: Path) -> None:
    """A section with keys from others, and perhaps damaged."""
    parents = sections.games_of_the_engine()
    known = [
        *parents.values(),
        *sections.sections_in(_INI.read_text(encoding="utf-8"), {}).values(),
    ]
    entries = [rng.choice([*rng.choice(known).entries.items(), ("pass", "true")]) for _ in range(3)]
    text = f"[fuzzed:{rng.choice(list(parents))}]\n"
    text += "".join(f"{key} = {value}\n" for key, value in entries[: rng.randint(1, 3)])
    path.write_bytes(encoded(mutated(text, [text], rng) if rng.random() < 0.3 else text, rng))
    _use_style(rng, path)


def style_keys(rng: Random, path: Path) -> None:
    _saved(with_random_keys(rng), path)
    _use_style(rng, path)


def _use_style(rng: Random, path: Path) -> None:
    try:
        name = style.name if (style := cb.load_style(path)) else "fuzzed"
        pair = rng.sample([name, rng.choice(_BUILT_IN)], 2) if rng.random() < 0.5 else [name]
        board = _played(cb.Board.start(*pair), rng, 120)
        for action in board.legal_moves()[:5]:
            board.name_move(action)
        board.svg()
        list(style_notes(board.styles[0]))
        game = cb.Game.from_board(board)
        assert cb.check(game).valid, "a game of legal moves is not valid"
        _write_and_read_back(game, rng.choice(["pcn", "pgn"]))
        if not board.outcome() and rng.random() < 0.2:
            with cb.Engine(options={"Hash": 1}) as engine:
                for line in engine.analyse(board, mate=rng.randint(1, 59), nodes=3000, lines=2):
                    assert board.is_legal(line.moves[0]), "a mate starts with an illegal move"
                board.push(engine.play(board, nodes=100).action or board.legal_moves()[0])
        board.fen()
    finally:
        # A style that stayed would change what later inputs mean, and no seed would repeat.
        registry.forget_user_styles()


def _played(board: cb.Board, rng: Random, most_plies: int) -> cb.Board:
    for _ in range(rng.randint(0, most_plies)):
        if board.outcome() or not (actions := board.legal_moves()):
            break
        action, key = rng.choice(actions), board.key()
        assert board.push(action) == board.pop(), "a move is not taken back as it was played"
        assert board.key() == key, "taking a move back does not restore the key"
        board.push(action)
    return board


WEIGHTS: dict[Target, int] = {
    game_file: 12,
    search_of_file: 3,
    notation: 2,
    position: 2,
    move: 1,
    time_control: 1,
    style_file: 1,
    style_keys: 2,
    variants_ini: 1,
    network_file: 1,
    training_games: 1,
    packed_file: 1,
    engine_server: 1,
    engine_client: 1,
    xiangqi_file: 3,
    server_requests: 1,
    study_of_file: 1,
    opening_list: 1,
    kept_by_study: 1,
    position_editor: 1,
}
