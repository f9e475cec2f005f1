"""Each filter beside a plain loop in python-chess or cshogi, on real games and on random ones."""

import random
import re
import subprocess
from collections import Counter
from functools import cache
from io import StringIO
from pathlib import Path

import pytest
from games import random_game

import crossboard as cb

chess = pytest.importorskip("chess")
pytest.importorskip("chess.pgn")

EXTRACT = Path("/usr/games/pgn-extract")
REAL = "Morphy_UTF8.pgn", "twic1599_100k.pgn", "lichess_db_100k.pgn", "lichess-analysed.pgn"


@cache
def random_pgn():
    """With few opening moves, so that games transpose, and many captures, so that they thin out."""
    rng, texts = random.Random(1), []
    for number in range(60):
        board = chess.Board()
        while board.ply() < number * 2 + 4 and not board.is_game_over():
            moves = sorted(board.legal_moves, key=str)
            usual = [m for m in moves if str(m) in ("e2e4", "g1f3", "d2d4", "e7e5", "g8f6", "d7d5")]
            captures = list(filter(board.is_capture, moves))
            board.push(rng.choice(usual if board.ply() < 4 and usual else captures or moves))
        game = chess.pgn.Game.from_board(board)
        game.headers.update(
            White=rng.choice(("Morphy, P", "Rapport,R", "?")),
            Black=rng.choice(("Anderssen, A", "MORPHY")),
            Date=rng.choice(("1858.??.??", "2025.06.24", "2025.05.01", "????.??.??")),
            Event=rng.choice(("Paris", "Rated Blitz game")),
            WhiteElo=rng.choice(("?", "1500", "2700")),
            BlackElo=rng.choice(("1900", "2650")),
            ECO=rng.choice(("B20", "B99", "C46")),
            TimeControl=rng.choice(("300+3", "60+0", "-")),
        )
        if game.headers["Result"] == "*":
            game.headers["Result"] = rng.choice(("1-0", "0-1", "1/2-1/2", "*"))
        texts += [str(game)] * (1 + (number % 9 == 0))
    mate = chess.pgn.read_game(StringIO("1. f3 e5 2. g4 Qh4# 0-1"))
    return "\n\n".join([*texts, str(mate)]) + "\n"


@cache
def read_by_peer(text):
    """Each game's tags, moves and boards."""
    games, stream = [], StringIO(text)
    while game := chess.pgn.read_game(stream):
        boards = [game.board()]
        for move in game.mainline_moves():
            boards.append(boards[-1].copy(stack=False))
            boards[-1].push(move)
        games.append((game.headers, list(game.mainline_moves()), boards))
    return games


@pytest.fixture(params=("random", "real"))
def archive(request, tmp_path):
    text = random_pgn()
    if request.param == "real":
        folder = request.getfixturevalue("corpus") / "pgn"
        text = "\n\n".join((folder / name).read_text("utf-8-sig") for name in REAL)
    (tmp_path / "a.pgn").write_text(text, encoding="utf-8")
    return tmp_path / "a.pgn", read_by_peer(text)


def plies_found(path, **filters):
    return {each.game.index: each.ply for each in cb.find(path, jobs=1, **filters)}


def first_plies(games, holds):
    plies = (
        next((i for i, each in enumerate(boards) if holds(each)), None) for *_, boards in games
    )
    return {index: ply for index, ply in enumerate(plies) if ply is not None}


def ratings(tags):
    return [int(tags[name]) for name in ("WhiteElo", "BlackElo") if tags.get(name, "").isdigit()]


def test_filters_by_tags(archive):
    path, games = archive
    for filters, holds in (
        ({"player": "morph"}, lambda t, *_: "morph" in (t["White"] + t["Black"]).lower()),
        ({"first": "RAPP"}, lambda t, *_: "Rapp" in t["White"]),
        ({"second": "anders"}, lambda t, *_: "anders" in t["Black"].lower()),
        ({"rating": 2600}, lambda t, *_: len(ratings(t)) == 2 and min(ratings(t)) >= 2600),
        ({"rating": "..2000"}, lambda t, *_: len(ratings(t)) == 2 and max(ratings(t)) <= 2000),
        ({"date": "1858"}, lambda t, *_: t["Date"].startswith("1858")),
        ({"date": "2025-06.."}, lambda t, *_: "2025.06" <= t["Date"] < "3"),
        ({"event": "paris"}, lambda t, *_: "Paris" in t["Event"]),
        ({"result": "0-1,draw"}, lambda t, *_: t["Result"] in ("0-1", "1/2-1/2")),
        ({"time_control": "5+3"}, lambda t, *_: t.get("TimeControl") == "300+3"),
        ({"tag": "eco=B20..B99"}, lambda t, *_: "B20" <= t.get("ECO", "") <= "B99"),
        ({"plies": (20, 40)}, lambda _, moves, __: 20 <= len(moves) <= 40),
        ({"ending": "checkmate"}, lambda _, __, boards: boards[-1].is_checkmate()),
    ):
        expected = [index for index, game in enumerate(games) if holds(*game)]
        assert list(plies_found(path, **filters)) == expected, filters
        assert 0 < len(expected) < len(games), filters


def test_positions_however_they_are_reached(archive):
    path, games = archive
    rng = random.Random(2)
    for *_, boards in rng.sample(games, 8):
        for board in boards[min(rng.randrange(6), len(boards) - 1)], rng.choice(boards):
            key = board._transposition_key()
            expected = first_plies(games, lambda each, key=key: each._transposition_key() == key)
            assert plies_found(path, position=board.fen(en_passant="fen")) == expected
        assert (
            plies_found(path, position=board.mirror().fen(), swapped=True).keys() >= expected.keys()
        )


def test_first_moves_and_patterns(archive):
    path, games = archive
    e4_e5 = [chess.Move.from_uci("e2e4"), chess.Move.from_uci("e7e5")]
    expected = {index: 2 for index, (_, moves, _) in enumerate(games) if moves[:2] == e4_e5}
    assert plies_found(path, moves="1. e4 e5") == expected != {}

    def has_pattern(board):
        there = [board.piece_at(at) for at in (chess.D4, chess.F6, chess.C2, chess.E4)]
        return list(map(str, there)) == ["P", "n", "P", "None"]

    assert plies_found(path, pattern="Pd4 nf6 Pc2 .e4") == first_plies(games, has_pattern) != {}
    either = first_plies(games, lambda board: has_pattern(board) or has_pattern(board.mirror()))
    assert plies_found(path, pattern="Pd4 nf6 Pc2 .e4", swapped=True) == either


def test_material(archive):
    path, games = archive

    def material(board):
        armies = (
            "".join(name * len(board.pieces(kind, side)) for kind, name in enumerate("PNBRQK", 1))
            for side in (chess.WHITE, chess.BLACK)
        )
        return " v ".join(armies)

    ends = [boards[-1] for *_, boards in sorted(games, key=lambda game: -len(game[1]))[:2]]
    for board in ends:
        count = chess.popcount(board.occupied)
        expected = first_plies(
            games,
            lambda b, a=board, n=count: (
                chess.popcount(b.occupied) == n and material(b) == material(a)
            ),
        )
        assert plies_found(path, material=material(board)) == expected
    rook_endings = first_plies(
        games,
        lambda b: (
            not (b.queens or b.knights or b.bishops) and re.fullmatch("P*R+K v P*R*K", material(b))
        ),
    )
    assert plies_found(path, material="RR*P* v R*P*") == rook_endings != {}


def test_the_opening_tree_counts_as_a_loop_does(archive):
    path, games = archive
    usual = [game for game in games if game[2][0] == chess.Board()]
    played = Counter()
    for tags, moves, boards in usual:
        for key, move in {
            b.epd(): m for b, m in reversed(list(zip(boards, moves[:4], strict=False)))
        }.items():
            played[key, str(move), tags["Result"]] += 1

    def compare(node, board):
        for each in node.moves:
            move = board.parse_san(each.name)
            counts = [played[board.epd(), str(move), r] for r in ("1-0", "1/2-1/2", "0-1", "*")]
            assert [each.first_wins, each.draws, each.second_wins] == counts[:3]
            assert each.games == sum(counts)
            board.push(move)
            yield each.games
            yield from compare(each, board)
            board.pop()

    assert sum(compare(cb.openings(path, depth=4, jobs=1), chess.Board())) == played.total()


@pytest.mark.skipif(not EXTRACT.exists(), reason="pgn-extract is not installed")
def test_unique_moves_keeps_the_games_that_pgn_extract_does(archive):
    path, _ = archive
    path.write_bytes(path.read_bytes() + b"\n" + random_pgn().encode())
    theirs = subprocess.run([EXTRACT, "--quiet", "-D", path], capture_output=True, check=True)
    path.with_name("b.pgn").write_bytes(theirs.stdout)
    expected = sorted([move for move, _ in game.moves] for game in cb.read(path.with_name("b.pgn")))
    ours = cb.find(path, unique_moves=True, jobs=1)
    assert sorted([move for move, _ in each.game.moves] for each in ours) == expected


@pytest.mark.parametrize("is_real", (False, True))
def test_shogi_beside_cshogi(is_real, request, tmp_path):
    cshogi = pytest.importorskip("cshogi")
    from cshogi import CSA

    if is_real:
        names = "WCSC32_F7_NBS_DLS", "aobazero-viper-kachi", "jishogi_kachi", "max_moves_draw"
        paths = [request.getfixturevalue("corpus") / "shogi" / f"{name}.csa" for name in names]
    else:
        paths = [tmp_path / f"{seed}.csa" for seed in range(4)]
        for seed, path in enumerate(paths):
            game = random_game("shogi", seed=seed, plies=150)
            game.sides["first"]["name"] = f"Engine {seed}"
            cb.write(game, path)
    games, firsts = {}, {}
    for path in paths:
        parsed = CSA.Parser.parse_file(str(path))[0]
        board = cshogi.Board(parsed.sfen)
        games[str(path)], firsts[str(path)] = [board.copy()], parsed.names[0]
        for move in parsed.moves:
            board.push(move)
            games[str(path)].append(cshogi.Board(board.sfen()))

    def assert_agree(holds, **filters):
        plies = {p: next((i for i, b in enumerate(games[p]) if holds(b)), None) for p in games}
        found = {each.game.source: each.ply for each in cb.find(paths, **filters)}
        assert found == {path: ply for path, ply in plies.items() if ply is not None} != {}

    for path, boards in games.items():
        for sfen in boards[1].sfen(), boards[-9].sfen():
            assert_agree(lambda b, s=sfen: b.sfen().split()[:3] == s.split()[:3], position=sfen)
        assert path in [each.game.source for each in cb.find(paths, first=firsts[path].upper())]
    assert_agree(lambda b: b.piece(cshogi.F7) == cshogi.BPAWN, pattern="P76")
    assert_agree(
        lambda b: b.pieces.count(cshogi.BPAWN) + b.pieces_in_hand[0][0] >= 10,
        material="10P... v ...",
    )
