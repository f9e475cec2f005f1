"""XQF, CBR and CBL."""

import gzip
import json
import tracemalloc
import zipfile
from io import BytesIO
from random import Random

import pytest
from low_limits import LOW_LIMITS
from xiangqi_files import XQF_VERSIONS, Move, cbl, cbr, line, random_tree, tree_of, xqf

import crossboard as cb
from crossboard.limits import MAX_NESTING

OPENING = "h2e2 h9g7 h0g2"
ILLEGAL = "h2e2 h9h5"
ENDGAME = "3ak4/4a4/9/9/9/9/9/4C4/4p4/3K1R3"
both = pytest.mark.parametrize("encode", [xqf, cbr])


def read(data, **options):
    return list(cb.read(BytesIO(data), **options))


def problems(data):
    return [(p.severity, p.message) for game in read(data) for p in cb.check(game).problems]


@pytest.mark.parametrize("version", XQF_VERSIONS)
def test_every_version_of_xqf_gives_its_tree(version):
    for seed in range(8):
        root = random_tree(Random(seed), cb.Board.start("xiangqi"), 10)
        game = cb.loads(xqf(root, version, seed=seed * 31))
        assert (tree_of(game), game.problems) == (root, ())


@pytest.mark.parametrize("version", [1, 2])
def test_both_versions_of_cbr_give_their_tree(version):
    root = random_tree(Random(3), cb.Board.start("xiangqi"), 12)
    game = cb.loads(cbr(root, version, texts={180: "对局", 1300: "乙"}, result=2))
    assert (tree_of(game), game.meta["name"], game.winner) == (root, "对局", "second")
    assert (game.sides["second"]["name"], len(game.problems)) == ("乙", version == 1)


@pytest.mark.parametrize(
    ("encode", "places"),
    [(xqf, (208, 272, 288, 304, 320, 464)), (cbr, (692, 884, 948, 1076, 1300, 1652))],
)
def test_the_header_is_fields_and_tags_that_pgn_keeps(encode, places):
    names, texts = (
        ("Event", "Date", "Site", "Red", "Black", "Annotator"),
        "联赛 1990年1月2日 杭州 甲 乙 丙",
    )
    game = cb.loads(encode(line(OPENING), texts=zip(places, texts.split(), strict=True), result=3))
    assert (game.meta["event"], game.meta["started_at"]) == ("联赛", "1990-01-02")
    assert (game.sides["first"]["name"], game.winner) == ("甲", "none")
    tags = cb.loads(cb.dumps(game, "pgn")).meta["pgn_tags"]
    mended = texts.replace("1990年1月2日", "1990.01.02")
    assert [tags[name] for name in (*names, "Result")] == [*mended.split(), "1/2-1/2"]


def test_a_long_title_runs_on_into_the_next_field():
    game = cb.loads(xqf(line(OPENING), 10, texts={80: "象棋" * 17}))
    assert (game.meta["name"], game.problems) == ("象棋" * 17, ())


@pytest.mark.parametrize(("encoding", "warnings"), [("gbk", 0), ("utf-8", 0), ("big5", 1)])
def test_the_encoding_of_xqf_is_found(encoding, warnings):
    data = xqf(line(OPENING), texts={208: "全國象棋個人賽"}, encoding=encoding)
    game, told = cb.loads(data), cb.loads(data, encoding=encoding)
    assert game.meta["event"] == told.meta["event"] == "全國象棋個人賽"
    assert (len(game.problems), told.problems) == (warnings, ())


@both
def test_the_first_move_tells_whose_turn_it_is(encode):
    game = cb.loads(encode(line("e9f9"), placement=ENDGAME.replace("1R3", "5")))
    assert (game.board(0).turn, len(game.moves)) == ("second", 1)
    assert len(game.problems) == (encode is cbr)  # in XQF, zero is also no word on it


def test_with_no_moves_the_header_tells_whose_turn_it_is():
    assert cb.loads(xqf(Move(), turn=1)).board(0).turn == "second"
    assert cb.loads(cbr(Move(), turn=2, move_number=7)).board(0).fen().endswith("b - - 0 7")


@pytest.mark.parametrize(("encode", "offset"), [(xqf, 1032), (cbr, 2222)])
def test_an_illegal_move_ends_the_game_at_its_byte(encode, offset):
    (game,) = read(encode(line(ILLEGAL)))
    (error,) = cb.check(game).errors
    assert (len(game.moves), error.ply) == (1, 2)
    assert error.message.startswith(f"byte {offset}: h9h5")


@both
def test_an_illegal_move_in_a_variation_is_a_warning_and_costs_no_alternative(encode):
    root = line(OPENING)
    root.replies.append(Move("b2e2", "", [Move("h9h5", "坏", [Move("a0a1")]), Move("b9c7")]))
    game = cb.loads(encode(root))
    (variation,) = game.tree()[0].variations
    assert (len(variation), variation[1].variations[0].unread) == (2, "h9h5 { 坏 } a0a1")
    assert [(p.severity, p.ply) for p in cb.check(game).problems] == [("warning", 2)]


@pytest.mark.parametrize("encode", [xqf, lambda root: xqf(root, 10), cbr])
def test_a_game_cut_anywhere_is_an_error(encode):
    whole = encode(random_tree(Random(1), cb.Board.start("xiangqi"), 5))
    for end in *range(16, 1000, 97), *range(1000 if whole[0] == ord("X") else 2200, len(whole)):
        severity, message = problems(whole[:end])[-1]
        assert (severity, message[:5]) == ("error", "byte "), end
        assert "cut short" in message


def test_what_is_odd_in_xqf_is_warned_of():
    data = xqf(line(OPENING), 19, result=9) + b"more"
    assert [message.split(":")[0] for _, message in problems(data)] == [
        "byte 2",
        "byte 51",
        "byte 1040",
    ]


@pytest.mark.parametrize("format", ["xqf", "cbr", "cbl"])
@pytest.mark.parametrize("data", [b"words", b"Rar!\0\0\1"])
def test_a_misnamed_file_says_so(tmp_path, format, data):
    (path := tmp_path / f"a.{format}").write_bytes(data)
    for source, told in (path, None), (BytesIO(data), format):
        with pytest.raises(cb.RecordError, match=r"XQF|CCBridge"):
            cb.load(source, format=told)


def test_a_text_that_starts_as_xqf_does_is_text():
    assert len(cb.loads('XQ\n[Event "?"]\n\n1. e4 *').moves) == 1


@pytest.mark.parametrize("slots", [3, 128, 131])
def test_a_library_gives_all_its_games(slots):
    roots = [line("h2e2"), Move(comment="长" * 5000), line(OPENING)]
    games = read(cbl(list(map(cbr, roots)), "棋库", slots))
    assert [(tree_of(game), game.problems) for game in games] == [(root, ()) for root in roots]
    assert [(game.index, game.meta["pgn_tags"]["Library"]) for game in games] == [
        (index, "棋库") for index in range(3)
    ]


@pytest.mark.parametrize("slots", [0, 5, 2**31])
def test_a_wrong_count_of_slots_costs_no_game(slots):
    data = bytearray(cbl([cbr(line(OPENING))] * 3))
    data[60:64] = slots.to_bytes(4, "little")
    assert [len(game.moves) for game in read(data)] == [3, 3, 3]


def test_a_deleted_game_is_read_with_a_warning():
    assert problems(cbl([cbr(line(OPENING))] * 3, deleted=[1])) == [
        ("warning", "byte 106048: the library's index marks this game as deleted")
    ]


def test_a_library_owns_up_to_missing_games():
    whole = cbl([cbr(line(OPENING))] * 3)
    for data, games in (whole[:106048], 1), (whole[:106048] + b"?" + whole[106049:], 2):
        reason = f"only {games} of the 3 games in its index are there"
        assert problems(data) == [
            ("error", f"byte 106048: the library is cut short or damaged: {reason}")
        ]
        assert len(read(data)) == games + 1
    twice_in_one_place = whole[:66632] + b"\0" + whole[66633:110144]
    assert "only 2 of the 3" in problems(twice_in_one_place)[-1][1]
    assert problems(cbl([])) == [("error", "there is no game in this library")]


def test_a_library_in_a_broken_gzip_gives_the_games_before_the_break():
    packed = gzip.compress(
        cbl([cbr(Move(comment=Random(n).randbytes(99).hex())) for n in range(99)])
    )
    *games, last = read(packed[:-500])
    assert len(games) > 50
    assert "gzip" in last.problems[0].message


def test_a_large_library_is_read_in_flat_memory(tmp_path):
    (path := tmp_path / "a.cbl").write_bytes(cbl([cbr(Move(comment="长" * 30_000))] * 500))
    next(cb.read(path))
    tracemalloc.start()
    count = sum(1 for _ in cb.read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 500
    assert peak < path.stat().st_size / 10


def nested(depth):
    root = last = Move()
    for ply in range(depth):
        moves = ("h0g2 b0c2", "h9g7 b9c7", "g2h0 c2b0", "g7h9 c7b9")[ply % 4].split()
        last.replies = [Move(moves[1]), Move(moves[1])]
        last = last.replies[1]
    return root


@both
def test_the_limits_hold(encode, low_limits):
    assert cb.check(cb.loads(encode(nested(MAX_NESTING)))).valid
    long = line("h0g2 h9g7 g2h0 g7h9 " * (LOW_LIMITS["MAX_PLIES"] // 4) + "h0g2")
    large = encode(Move()) + bytes(LOW_LIMITS["MAX_GAME_BYTES"])
    for data in encode(nested(MAX_NESTING + 1)), encode(long), large:
        with pytest.raises(cb.TooLargeError):
            cb.loads(data)


def test_a_game_past_the_limit_costs_a_library_no_other(low_limits):
    games = read(
        cbl([cbr(Move(comment="长" * (LOW_LIMITS["MAX_GAME_BYTES"] // 2))), cbr(line(OPENING))])
    )
    assert [[p.code for p in game.problems] for game in games] == [["too-large"], []]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_and_a_zip_are_checked(cli, tmp_path, jobs):
    files = {"A.XQF": xqf(line(OPENING)), "b.cbl": cbl([cbr(line("h2e2"))] * 300)}
    files |= {"c.cbr": cbr(line(OPENING)), "unnamed": xqf(line(OPENING), 10)}
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name, data in files.items():
            (tmp_path / "in" / name).write_bytes(data)
            archive.writestr(name, data)
    done = cli("check", "--json", "--jobs", jobs, "in", "in.zip")
    found = [(each["index"], each["plies"]) for each in map(json.loads, done.stdout.splitlines())]
    assert found == [(0, 3), *((index, 1) for index in range(300)), (0, 3), (0, 3)] * 2
    assert done.returncode == 0


def test_each_rejected_game_is_a_file_of_its_own(cli, tmp_path):
    bad = cbr(line(ILLEGAL))
    (tmp_path / "a.xqf").write_bytes(xqf(line(ILLEGAL)))
    (tmp_path / "b.cbl").write_bytes(cbl([bad, cbr(line(OPENING)), bad]))
    done = cli("convert", "a.xqf", "b.cbl", "-o", "good.dhtmlxq", "--rejects", "bad.xqf")
    assert (done.returncode, len(cb.load(tmp_path / "good.dhtmlxq").moves)) == (1, 3)
    assert (tmp_path / "bad.xqf").read_bytes() == xqf(line(ILLEGAL))
    for name in "bad.cbr", "bad-2.cbr":
        assert (tmp_path / name).read_bytes() == bad.ljust(4096, b"\0")


def test_show_draws_a_game_of_a_library(cli, tmp_path):
    (tmp_path / "a.cbl").write_bytes(cbl([cbr(Move()), cbr(line(OPENING), texts={1076: "甲"})]))
    done = cli("show", "a.cbl", "--game", 2)
    assert (done.returncode, "甲" in done.stdout) == (0, True)


def lines_of(move, before=()):
    if not move.replies:
        yield before
    for reply in move.replies:
        yield from lines_of(reply, (*before, reply.iccs))


def assert_agrees(game, theirs):
    assert game.board(0).fen().split()[0] == theirs.init_board.to_fen().split()[0]
    assert sorted(lines_of(tree_of(game))) == sorted(map(tuple, theirs.dump_iccs_moves()))


@pytest.mark.parametrize("version", XQF_VERSIONS)
def test_cchess_reads_our_xqf_as_we_do(tmp_path, version):
    cchess = pytest.importorskip("cchess")
    root = random_tree(Random(version), cb.Board.start("xiangqi"), 8)
    (path := tmp_path / "a.xqf").write_bytes(xqf(root, version, seed=version))
    assert_agrees(cb.load(path), cchess.Game.read_from(str(path)))


def real_files(corpus):
    return sorted(p for p in corpus.rglob("*") if p.suffix.lower() in (".xqf", ".cbr", ".cbl"))


def test_cchess_reads_real_files_as_we_do(corpus):
    cchess = pytest.importorskip("cchess")
    for path in real_files(corpus):
        if path.suffix == ".cbl":
            theirs = cchess.Game.read_from_lib(str(path))["games"]
        else:
            theirs = [cchess.Game.read_from(str(path))]
        for pair in zip(cb.read(path), theirs, strict=True):
            assert_agrees(*pair)


@pytest.mark.filterwarnings("ignore:dhtmlxq has no place")
@pytest.mark.parametrize("to", ["pcn", "pgn", "dhtmlxq"])
def test_real_games_are_converted_and_come_back(corpus, to):
    games = [game for path in real_files(corpus) for game in cb.read(path)]
    assert games
    for game in games:
        again = cb.loads(cb.dumps(game, to))
        assert (again.setup, again.sides, again.winner) == (game.setup, game.sides, game.winner)
        assert (tree_of(again), game.problems) == (tree_of(game), ())


def test_a_web_page_s_spaces_in_a_comment_are_spaces():
    root = line("h2e2")
    root.replies[0].comment = "红优&nbsp;&nbsp;A&B&nbsp;"
    assert cb.loads(xqf(root)).mainline()[0].comment == "红优  A&B"
