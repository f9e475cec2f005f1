import errno
import gzip
import os
import random
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import parse_filters
from crossboard.archive.find.openings import Root
from crossboard.formats.stream import cutting
from crossboard.server.study.library import index, reading
from crossboard.server.study.library.library import PAGE, Library
from crossboard.server.study.library.openings import openings_at

AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
KIF = "先手：甲\n手数----指手---------消費時間--\n1 ７六歩(77)\n2 ３四歩(33)\n"


@contextmanager
def indexed(*paths, index=None):
    with closing(Library(paths, None, index)) as library:
        while library.read_on():
            pass
        yield library


@pytest.fixture(autouse=True)
def _small_blocks(monkeypatch):
    """So that a small file has many."""
    monkeypatch.setattr(cutting, "BLOCK_BYTES", 2048)
    monkeypatch.setattr(index, "POSITIONS_IN_A_BATCH", 150)
    monkeypatch.setattr(index, "_POSITIONS_IN_A_PAGE", 16)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    rng, games = random.Random(1), []
    for number in range(130):
        board = cb.Board.start(rng.choice(["chess", "chess", "atomic"]))
        board.push(rng.choice(["e4", "d4", "Nf3"]))
        for _ in range(rng.randrange(5)):
            board.push(rng.choice(board.legal_moves()[:4]))
        games.append(game := cb.Game.from_board(board))
        game.tags.update(White=rng.choice(["Ägir", "Bo"]), WhiteElo=str(1500 + number))
        game.tags.update(Result=rng.choice(["1-0", "0-1", "1/2-1/2"]), ECO=f"B{number % 100:02}")
    path = tmp_path_factory.mktemp("archive") / "games.pgn"
    cb.write(games, path)
    return path


def all_rows(library, filters):
    while (listing := library.listing(filters, 0)).searched < listing.games:
        pass
    pages = (library.listing(filters, start) for start in range(0, listing.found, PAGE))
    return [row for page in pages for row in page.rows]


@pytest.mark.parametrize(
    "filters",
    [
        {},
        {"player": "agir", "result": "1-0"},
        {"tag": "ECO=B1*"},
        {"position": AFTER_E4},
        {"position": AFTER_E4, "style": "atomic", "first_rating": "1520"},
        {"position": AFTER_E4, "invert": True},
        {"position": AFTER_E4.split()[0]},
        {"pattern": "Nf3", "plies": "3.."},
        {"moves": "d4"},
        {"unique": True},
        {"player": "bo", "sample": 9, "seed": 3},
        {"limit": 4},
        {"player": "bo", "outcome": "loss", "position": AFTER_E4, "style": "chess"},
        {"position": AFTER_E4, "unique_moves": True, "style": "chess"},
        {"player": "bo", "invert": True},
        {"opening": "queen's pawn"},
    ],
    ids=str,
)
def test_the_list_finds_what_find_does(archive, filters):
    expected = [(each.game.index, each.ply) for each in cb.find(archive, **filters)]
    with indexed(archive) as library:
        assert len(library.games.blocks) > 3
        rows = all_rows(library, parse_filters(filters))
        assert [(row.number, row.ply) for row in rows] == expected != []
        assert library.open(rows[-1].number).game == list(cb.read(archive))[rows[-1].number]


@pytest.mark.parametrize("filters", [{}, {"first": "bo"}, {"first_rating": "1560"}], ids=str)
@pytest.mark.parametrize("fen", [cb.Board().fen(), AFTER_E4])
def test_the_tree_is_that_of_openings(archive, fen, filters):
    expected = cb.openings(archive, position=fen, style="chess", **filters).moves
    with indexed(archive) as library:
        root = Root(cb.Board(fen).feen(), ("chess", "chess"), 1)
        found = openings_at(library, root, parse_filters(filters)).moves
    assert [(each.move, each.results, each.rating, each.opening) for each in found] == [
        (m.move, [m.first_wins, m.draws, m.second_wins], m.rating and round(m.rating), m.opening)
        for m in expected
    ]
    assert len(expected) > 1


def test_the_tree_scores_for_the_player_with_either_colour(tmp_path):
    games = ("Ann", "Bo", "1-0"), ("Bo", "Ann", "1-0"), ("Cy", "Ann", "1-0"), ("Cy", "Bo", "1-0")
    texts = (f'[White "{w}"]\n[Black "{b}"]\n[Result "{r}"]\n\n1. e4 {r}\n\n' for w, b, r in games)
    (path := tmp_path / "a.pgn").write_text("".join(texts))
    with indexed(path) as library:
        root = Root(cb.Board().feen(), ("chess", "chess"), 1)
        for side, results in (None, [1, 0, 2]), ("first", [1, 0, 0]), ("second", [0, 0, 2]):
            [e4] = openings_at(library, root, parse_filters({"player": "ann", "side": side})).moves
            assert e4.results == results


def test_only_the_files_that_have_changed_are_read_again(archive, tmp_path, monkeypatch):
    (folder := tmp_path / "games").mkdir()
    for name in "abc":
        (folder / f"{name}.pgn").write_bytes(archive.read_bytes())
    (folder / "notes.txt").write_text("no game")
    path, read, run = tmp_path / "index", [], reading.run

    def noting(work, inputs, workers):
        read.extend(Path(each.source).name for each in inputs._sources)
        return run(work, inputs, workers)

    def after_e4(*paths):
        read.clear()
        with indexed(*paths, index=path) as library:
            filters = parse_filters({"position": AFTER_E4, "style": "chess"})
            return [row.number for row in all_rows(library, filters)]

    monkeypatch.setattr(reading, "run", noting)
    first = after_e4(folder)
    assert (after_e4(folder), read) == (first, [])
    assert (after_e4(folder / "c.pgn"), read) == (first[: len(first) // 3], [])
    (folder / "a.pgn").write_text("1. e4 *")
    (folder / "b.pgn").unlink()
    assert after_e4(folder) == [0, *(1 + number for number in first[: len(first) // 3])]
    assert read == ["a.pgn"]
    with indexed(folder, index=path) as library:
        game = library.open(5).game
        game.tags["White"] = "Zed"
        library.write(5, game)
    assert after_e4(folder) and not read
    with indexed(folder, index=path) as library:
        assert [row.number for row in all_rows(library, parse_filters({"player": "zed"}))] == [5]


def test_a_file_that_was_half_read_is_read_again(archive, tmp_path):
    with closing(Library([archive], None, tmp_path / "index")) as library:
        library.open(100)
    with indexed(archive, index=tmp_path / "index") as library:
        assert len(library.games) == 130
        assert openings_at(
            library, Root(cb.Board().feen(), ("chess",) * 2, 1), Filters()
        ).games == len(list(cb.find(archive, style="chess")))


def test_a_search_for_nobody_finds_nothing(archive):
    with indexed(archive) as library:
        assert all_rows(library, parse_filters({"player": "nobody", "opening": "pawn"})) == []


def test_a_search_keeps_up_with_the_reading(archive):
    filters = parse_filters({"player": "bo"})
    with closing(Library([archive])) as library:
        library.read_on()
        early = library.listing(filters, 0)
        assert early.rows
        assert 0 < early.reading <= 1
        with pytest.raises(cb.CrossboardError, match="still being read"):
            library.try_writing(0, library.open(0).game)
        assert library.open(129).index == 129
        while library.read_on():
            pass
        late = library.listing(filters, 0)
    assert late.reading is None
    assert late.found > early.found


def test_broken_games_are_listed_with_their_reason(tmp_path):
    (tmp_path / "a.pgn").write_text("1. e4 e5 2. Ke3 *\n")
    (tmp_path / "b.pcn").write_text("{")
    (tmp_path / "c.kif").write_bytes(KIF.encode("cp932"))
    with indexed(tmp_path, tmp_path / "c.kif", tmp_path / "gone.pgn") as library:
        listing = library.listing(Filters(), 0)
    illegal, unreadable, whole = listing.rows
    assert illegal.fault.startswith("ply 3: line 1: Ke3")
    assert "line 1" in unreadable.fault
    assert (whole.fault, whole.players, whole.about) == (None, ("甲", None), ["c.kif"])
    assert "gone.pgn: No such file" in listing.failures[0]


def write_comment(path, number, comment="new"):
    with indexed(path) as library:
        game = library.open(number).game
        game.mainline()[0].comment = comment
        return library.write(number, game)


def pgn(name, line_end="\n"):
    return f'[Event "{name}"]\n[Result "*"]\n\n1.e4   e5 *\n\n'.replace("\n", line_end)


@pytest.mark.parametrize(
    ("name", "encoding", "line_end", "pack"),
    [
        ("a.pgn", "utf-8", "\n", bytes),
        ("a.pgn", "utf-8-sig", "\r\n", bytes),
        ("a.pgn", "cp1252", "\r\n", bytes),
        ("a.pgn", "utf-16", "\r\n", bytes),
        ("a.pgn.gz", "utf-8", "\n", gzip.compress),
    ],
)
def test_writing_back_keeps_the_rest_byte_for_byte(tmp_path, name, encoding, line_end, pack):
    """The edited game is all ASCII, and has a twin before it."""
    before = pgn("Société des Échecs, journée d'été", line_end) * 60 + pgn("twin", line_end)
    after, path = pgn("Zürich", line_end) * 60, tmp_path / name
    path.write_bytes(pack((before + pgn("twin", line_end) + after).encode(encoding)))
    written = write_comment(path, 61, "très réfléchi")
    data = path.read_bytes() if pack is bytes else gzip.decompress(path.read_bytes())
    new = cb.dumps(written.game, "pgn").replace("\n", line_end) + line_end
    assert "très réfléchi" in new
    assert data == (before + new + after).encode(encoding)
    assert [each.name for each in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("name", ["a.kif", "a.ki2u", "a.csa", "a.jsonl", "a.pcn"])
def test_each_format_is_written_back_as_itself(tmp_path, name):
    games, path, expected = (
        [cb.loads(KIF) for _ in range(3)],
        tmp_path / name,
        tmp_path / f"b{name}",
    )
    cb.write(games, path)
    games[1].mainline()[0].comment = "好手"
    cb.write(games, expected)
    write_comment(path, 1, "好手")
    assert list(cb.read(path)) == list(cb.read(expected))
    assert path.read_bytes().decode("cp932" if name == "a.kif" else "utf-8").count("好手") == 1


def test_games_are_written_back_one_after_another(archive, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(archive.read_bytes())
    with indexed(path) as library:
        for number in 3, 120, 4, 3:
            game = library.open(number).game
            game.tags["Black"] = f"{game.tags.get('Black', '')}x"
            library.write(number, game)
        rows = all_rows(library, parse_filters({"second": "x"}))
    assert [row.number for row in rows] == [3, 4, 120]
    assert [each.game.tags["Black"][-2:] for each in cb.find(path, second="xx")] == ["xx"]


@pytest.mark.parametrize(
    ("name", "data", "comment", "reason"),
    [
        ("a.kif", KIF.encode("cp932"), "é", "'é' is not in Shift_JIS"),
        ("a.pgn", b"1. e4 e5 2. Ke3 *", "x", "could not be read, and would be lost"),
        ("a.pgn", gzip.compress(pgn("a").encode()), "x", "byte for byte"),
        ("a.pgn", b'> [Event "a"]\n> [Result "*"]\n>\n> 1. e4 e5 *\n', "x", "byte for byte"),
        ("a.jkf", b'{"header": {}, "moves": [{}]}', "x", "read but not written"),
    ],
)
def test_what_cannot_be_rewritten_faithfully_is_left(tmp_path, name, data, comment, reason):
    (path := tmp_path / name).write_bytes(data)
    with indexed(path) as library:
        game = library.open(0).game
        game.problems, game.root().comment = (), comment
        for attempt in library.try_writing, library.write:
            with pytest.raises(cb.ConversionError, match=reason):
                attempt(0, game)
    assert path.read_bytes() == data


def test_a_shift_jis_file_can_become_utf_8(tmp_path):
    text = f"#KIF version=2.0 encoding=Shift_JIS\n{KIF}"
    (path := tmp_path / "a.kif").write_bytes(text.encode("cp932") * 2)
    with indexed(path) as library:
        game = library.open(1).game
        game.mainline()[0].comment = "é"
        library.write(1, game, to_utf_8=True)
    assert "Shift_JIS" not in path.read_text("utf-8-sig")
    assert [(g.sides["first"]["name"], g.mainline()[0].comment) for g in cb.read(path)] == [
        ("甲", ""),
        ("甲", "é"),
    ]


def test_a_file_keeps_its_other_names_and_its_owner(club, tmp_path):
    (link := tmp_path / "link.pgn").hardlink_to(club)
    write_comment(club, 0, "through both")
    assert link.samefile(club) and "through both" in link.read_text()
    link.unlink()
    if os.geteuid() == 0:
        os.chown(club, 1234, 4321)
        write_comment(club, 0)
        assert (club.stat().st_uid, club.stat().st_gid) == (1234, 4321)


def test_a_full_disk_is_named_and_costs_nothing(club, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = club.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(cb.CrossboardError, match=r"club\.pgn is left as it was: No space"):
        write_comment(club, 0)
    assert (club.read_bytes(), list(club.parent.iterdir())) == (before, [club])


def test_a_member_of_an_archive_is_not_written(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.pgn", pgn("a"))
    with pytest.raises(cb.ConversionError, match="inside an archive"):
        write_comment(tmp_path / "a.zip", 0)


def test_a_file_that_has_changed_is_not_written(club):
    with indexed(club) as library:
        game = library.open(0).game
        club.write_bytes(changed := club.read_bytes().replace(b"1850", b"1851") + b"\n")
        with pytest.raises(cb.CrossboardError, match="changed on disk"):
            library.write(0, game)
        assert club.read_bytes() == changed
        club.unlink()
        with pytest.raises(cb.CrossboardError, match="moved or deleted"):
            library.write(0, game)
    assert list(club.parent.iterdir()) == []


def test_real_files_are_written_back_or_refused(corpus, tmp_path):
    written = 0
    for source in [*corpus.glob("shogi/*"), *corpus.glob("xiangqi/*.pgn")]:
        (path := tmp_path / source.name).write_bytes(source.read_bytes())
        others = list(cb.read(path))[1:]
        try:
            write_comment(path, 0)
        except cb.CrossboardError:
            assert path.read_bytes() == source.read_bytes()
        else:
            first, *rest = cb.read(path)
            assert (first.mainline()[0].comment, rest) == ("new", others)
            written += 1
    assert written >= 35
