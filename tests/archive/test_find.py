import json
import pickle
import re
import tracemalloc
from datetime import date
from io import BytesIO

import pytest
from archive.samples import ILLEGAL, game_text, pgn
from games import BUILT_IN, can_play, random_game

import crossboard as cb
from crossboard.archive.find import copies
from crossboard.archive.find.duplicates import Copies
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import matcher_for, parse_filters
from crossboard.archive.find.summary import summary_of

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


def game(moves="1. e4 e5", result="*", **tags):
    tags = {"Event": "?", "Result": result} | tags
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"
    )


def found(*texts, **filters):
    data = b"".join(each if isinstance(each, bytes) else each.encode() for each in texts)
    return list(cb.find(BytesIO(data), **filters))


def indexes(*texts, **filters):
    return [each.game.index for each in found(*texts, **filters)]


def plies(*texts, **filters):
    return [each.ply for each in found(*texts, **filters)]


@pytest.mark.parametrize(
    ("name", "part", "matches"),
    [
        ("Müller, K", "muller", True),
        ("Muller, K", "MÜLLER", True),
        ("Mu\u0308ller", "müll", True),
        ("Müller", "mueller", False),
        ("Sørensen", "sorensen", True),
        ("Łukasz Đorđević", "lukasz dordevic", True),
        ("Strauß", "STRAUSS", True),
        ("Işık, İ", "isik i", True),
        ("Ｃａｒｌｓｅｎ", "carlsen", True),
        ("Carlsen,Magnus", "Carlsen, Mag", True),
        ("Carlsen, Magnus", "magnus carlsen", True),
        ("Carlsen, Emma", "Carlsen, M", False),
        ("O’Kelly", "o'kelly", True),
        ('The \\"Hawk\\"', 'the "hawk"', True),
        ("羽生 善治", "羽生善治", True),
        ("ﾎﾞﾅﾝｻﾞ", "ボナンザ", True),
        ("ボナンザ", "ホナ", False),
        ("Карпов", "карпов", True),
        ("Karpov", "карпов", False),
    ],
)
def test_a_name_is_found_whatever_its_case_accents_and_width(name, part, matches):
    assert indexes(game(White=name), game(Site=name), player=part) == [0] * matches
    assert indexes(game(Black=name), first=part) == []


def test_two_players_are_opponents():
    games = game(White="Ann", Black="Bob"), game(White="Bob", Black="Ann"), game(White="Ann Bob")
    assert indexes(*games, player=["ann", "bob"]) == [0, 1]


def test_a_missing_rating_is_in_no_range():
    games = [game(WhiteElo=white, BlackElo="2000") for white in ("2100", "?", "0", "1200")]
    assert indexes(*games, rating=2000) == [0]
    assert indexes(*games, rating=(None, 2000)) == [3]
    assert indexes(*games, second_rating="2000..2000") == [0, 1, 2, 3]
    assert indexes(*games, first_rating="..3000", invert=True) == [1, 2]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        (2024, [0, 1, 2]),
        ("2024.02", [1, 2]),
        ("2024.02.??", [1, 2]),
        (date(2024, 2, 29), [2]),
        ("2024-02-01..2024-02-29", [1, 2]),
        ("2024-02-02..", [2, 4]),
        ("2024-02-15..2024", [2]),
        ("..2024/12/31", [0, 1, 2]),
    ],
)
def test_a_partial_date_matches_only_if_all_of_it_does(wanted, expected):
    days = "2024.??.??", "2024.02.??", "2024.02.29", "????.??.??", "2025.01.01"
    assert indexes(*(game(Date=day) for day in days), date=wanted) == expected


def test_time_controls_in_minutes_seconds_and_words():
    games = [game(TimeControl=each) for each in ("180+2", "60", "40/5400:1800", "-")]
    games.append("持ち時間：10分\n秒読み：30秒\n手合割：平手\n1 ７六歩(77)\n")
    for wanted, expected in {
        "3+2": [0],
        "180+2": [0],
        "bullet, blitz": [0, 1],
        "classical": [2, 0],
        "10m 30s": [0],
    }.items():
        hits = [*indexes(*games[:4], time_control=wanted), *indexes(games[4], time_control=wanted)]
        assert hits == expected, wanted


def test_any_tag_by_value_wildcard_or_range():
    games = game(ECO="B90", Round="9"), game(ECO="C10", Round="10"), game(ECO="?", Note="[x]?")
    for tag, expected in {
        "ECO": [0, 1],
        "eco=b9*": [0],
        "ECO=B9": [],
        "ECO=A..B": [0],
        "Round=9..12": [0, 1],
        "Note=[x]?": [2],
    }.items():
        assert indexes(*games, tag=tag) == expected, tag
    kif = "先手：甲\n戦型：矢倉\n手合割：平手\n1 ７六歩(77)\n2 投了\n"
    assert indexes(kif, tag={"White": "甲", "Opening": "矢倉", "戦型": "矢倉"}) == [0]
    assert indexes(kif, tag="Result=1-0") == indexes(kif, result="first") == [0]


def test_a_result_and_an_ending_may_show_only_on_the_board():
    mate = "1. f3 e5 2. g4 Qh4#"
    as_pcn = json.dumps({"setup": cb.Board.start().feen(), "moves": cb.loads(mate).moves})
    assert indexes(as_pcn, result="0-1", ending="checkmate") == [0]
    games = game(mate, "0-1"), game(result="0-1", Termination="Time forfeit"), game()
    assert indexes(*games, ending=["time-limit", cb.Status.CHECKMATE]) == [0, 1]
    assert indexes(*games, result="*") == [2]


def test_a_style_is_that_of_the_moves():
    makruk = game("1. e4 e5 2. Nd2 Ne7", Site="PlayOK")
    games = (
        game(),
        makruk,
        game("1. h2e2 h9g7"),
        game(Variant="Atomic"),
        cb.dumps(random_game("chess", "shogi", plies=4), "pgn"),
    )
    for style, expected in {"chess": [0], "makruk,xiangqi": [1, 2], "chess/*": [0, 4]}.items():
        assert indexes(*games, style=style) == expected
    assert plies(*games, position=cb.loads(makruk).board()) == [4]


def test_a_position_has_rights_but_no_counters():
    home, moved = game("1. Nf3 Nf6"), game("1. Nf3 Nf6 2. Rg1 Rg8 3. Rh1 Rh8")
    board = "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R"
    assert plies(home, moved, position=f"{board} w KQkq - 40 77") == [2, 2]
    assert plies(home, moved, position=f"{board} w Qq") == [6]
    assert plies(home, moved, position=board) == plies(home, moved, position=f"{board} w") == [2, 2]
    assert plies(home, position=f"{board} b") == []
    assert plies(home, position=f"{START} w KQkq - 0 1") == [0]


def test_en_passant_counts_only_where_it_is_legal():
    may_take, may_not = game("1. e4 a6 2. e5 d5"), game("1. e4 d5 2. e5 a6")
    board = "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq"
    assert indexes(may_take, may_not, position=f"{board} d6") == [0]
    assert indexes(may_take, may_not, position=f"{board} -") == [1]
    assert plies(may_not, position="rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3") == [1]


def test_a_position_is_of_one_game():
    games = game(), game(Variant="Atomic"), game(Variant="Chess960", FEN=f"{START} w KQkq - 0 1")
    assert indexes(*games, position=f"{START} w KQkq") == [0, 2]
    assert indexes(*games, position=f"{START} w KQkq", style="atomic") == [1]


def test_a_game_from_a_set_up_position():
    ending = game("1. Kd3 Kd5", FEN="8/8/4k3/8/8/4K3/4P3/8 w - - 0 50", SetUp="1")
    assert plies(ending, material="KP v K") == plies(ending, material="k v kp", swapped=True) == [0]
    assert plies(ending, position="8/8/8/3k4/8/3K4/4P3/8 w - -") == [2]
    assert plies(ending, moves="e4") == []


@pytest.mark.parametrize(
    "styles",
    [*((name,) for name in BUILT_IN), ("chess", "shogi"), ("makruk", "xiangqi")],
    ids="/".join,
)
def test_no_position_of_a_game_is_given_up_as_out_of_reach(styles):
    if not can_play(*(*styles, None)[:2]):
        pytest.skip("this style is only one army of a game")
    played = random_game(*styles, seed=3, plies=120)
    boards = [played.board(ply) for ply in range(len(played.moves) + 1)]
    data = cb.dumps(played, "jsonl" if "shogi" in "".join(styles) else "pgn")
    for board in boards[1::40] + boards[-1:]:
        first = [each.key() for each in boards].index(board.key())
        assert plies(data, position=board) == [first]


def test_positions_follow_the_first_moves_and_patterns_follow_positions():
    text = game("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3")
    assert plies(text, pattern="Nf3") == [1]
    assert plies(text, moves="Nf3 Nf6 Ng1", pattern="Nf3") == [5]
    assert plies(text, moves="Nf3", position=START) == [4]
    assert plies(text, pattern="Nf3", material="Q... v R") == []


def test_variations_are_searched_only_if_asked_and_after_the_main_line():
    text = game("1. e4 (1. d4 d5 (1... Nf6 2. c4)) (1. c4 Nf6) 1... e5 2. d4")
    assert plies(text, pattern="nf6") == []
    for filters, expected in (
        ({"pattern": "Pd4"}, (3, False)),
        ({"pattern": "Pc4 nf6"}, (3, True)),
        ({"moves": "c4 Nf6"}, (2, True)),
        ({"moves": "d4", "pattern": "pd5"}, (2, True)),
    ):
        (hit,) = found(text, variations=True, **filters)
        assert (hit.ply, hit.in_variation) == expected
    assert plies(text, moves="d4", pattern="Pc4 Pd2", variations=True) == []


def test_shogi_has_hands_in_its_material_and_turns_round_to_swap_sides():
    usi = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b 2h6h\n"
    assert plies(usi, material="B+B... v ...") == [3]
    assert plies(
        usi, material="9P 2L2N2S2G R B v B...", moves="▲７六歩△３四歩▲２二角成△同　銀"
    ) == [4]
    assert plies(usi, pattern="R68") == plies(usi, pattern="r4b", swapped=True) == [5]
    assert plies(usi, pattern="r6b", swapped=True) == []
    after = "lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
    assert plies(usi, position=after, swapped=True) == [1]


def test_trophies_are_no_material_and_pieces_go_by_their_san_letters():
    assert plies(game("1. e4 d5 2. exd5"), material="Q2R2B2N8P v Q2R2B2N7P") == [3]
    promoted = game("1. a8=Q", Variant="Crazyhouse", FEN="8/P6k/8/8/8/8/8/K7[] w - - 0 1")
    assert plies(promoted, material="Q v K") == plies(promoted, pattern="Qa8") == [1]
    assert plies(game("1. h2e2 h9g7"), pattern="Ce3 ng8") == [2]


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"plyer": "x"}, "no filter 'plyer'; did you mean 'player'"),
        ({"player": " "}, "player ' ': it is empty"),
        ({"player": ["a", "b", "c"]}, "only two players"),
        ({"event": 5}, "event: expected text"),
        ({"rating": "high"}, "rating 'high': write a whole number"),
        ({"rating": "2000..1000"}, "ends before it starts"),
        ({"plies": ".."}, "plies '..': write FROM..TO"),
        ({"date": "2023-02-29"}, "date '2023-02-29': write a date"),
        ({"date": "03/04/2024"}, "write a date"),
        ({"result": "win"}, "result 'win'"),
        ({"ending": "mate"}, "is not a status"),
        ({"time_control": "fast"}, "is not a time control"),
        ({"style": "chss"}, "did you mean 'chess'"),
        ({"tag": "=x"}, "write NAME"),
        ({"position": "8/8 w"}, "position: "),
        ({"position": "k7/8/8/8/8/8/8/R6K w - -"}, "is in check"),
        ({"position": "4k4/9/9/9/9/9/9/9/4K4 b - 1 moves 5i5h"}, "moves cannot follow"),
        ({"moves": "e4 e5 Nf6"}, "moves 'e4 e5 Nf6': Nf6"),
        ({"pattern": "Ke1 e4"}, "'e4' is not a piece on a square"),
        ({"pattern": "Ke1 Qe1"}, "e1 is given twice"),
        ({"pattern": "Ki9", "style": "chess"}, "off the 8×8 board"),
        ({"material": "KRP"}, "with v between them"),
        ({"material": "KZ v K", "pattern": "Ke1"}, "has no piece Z"),
        ({"swapped": True, "moves": "e4"}, "swapping the sides goes with"),
        ({"variations": True}, "variations are searched"),
        ({"limit": -1}, "limit: expected"),
    ],
)
def test_a_wrong_filter_is_refused_before_anything_is_read(filters, words):
    with pytest.raises(cb.NotationError, match=re.escape(words)):
        cb.find("no such file", **filters)


def test_filters_come_from_json_and_go_to_other_processes():
    filters = parse_filters(json.loads('{"player": "a", "rating": [1, null], "moves": null}'))
    assert pickle.loads(pickle.dumps(filters)) == Filters(player=("a",), rating="1..")


def test_a_summary_answers_what_it_can():
    summary = summary_of(cb.loads(game(White="Ann", ECO="B20")))
    for filters, verdict in (
        ({"player": "ann", "plies": 2, "result": "*"}, True),
        ({"player": "ann", "invert": True}, False),
        ({"player": "bob", "moves": "e4"}, False),
        ({"player": "ann", "moves": "e4"}, None),
        ({"tag": "ECO"}, None),
    ):
        assert matcher_for(parse_filters(filters)).verdict(summary) is verdict


def test_a_broken_game_is_searched_as_far_as_it_goes_and_the_rest_still_are():
    games = game("1. e4 e5 2. Ke3"), game("1. Ke5"), game("1. e4 e5", Variant="Unheard of"), game()
    with pytest.warns(UserWarning, match="^game [123]: line") as warnings:
        assert indexes(*games, moves="e4 e5") == [0, 3]
    assert len(warnings) == 3
    with pytest.warns(UserWarning, match=r"game 1: .*e2-e5.*\(ply 1\)"):
        assert indexes(ILLEGAL, pattern="Pe4", invert=True) == [0]


def test_unique_keeps_the_copy_that_says_most_in_any_format():
    bare, other = game("1. e4 e5 2. Nf3"), game("1. Nf3 e5 2. e4")
    noted = cb.dumps(cb.loads(game("1. e4 { best } e5 2. Nf3 (2. f4)")), "jsonl")
    named = game("1. e2e4 e7e5 2. g1f3", White="Ann")
    assert indexes(bare, other, named, bare, unique=True) == [1, 2]
    for texts, kept in (
        ((bare, other, named, noted), [other, noted]),
        ((bare, cb.dumps(cb.loads(bare), "jsonl"), game("1. e4 e5")), [bare, game("1. e4 e5")]),
    ):
        found = cb.find([BytesIO(text.encode()) for text in texts], unique=True)
        assert [each.game for each in found] == list(map(cb.loads, kept))
    shogi = random_game("shogi", plies=20)
    streams = [BytesIO(cb.dumps(shogi, to).encode()) for to in ("kif", "csa", "usi", "pcn")]
    assert len(list(cb.find(streams, unique=True))) == 1


def test_unique_does_not_join_forfeits_variants_or_broken_games():
    forfeits = [game("", "1-0", White=name) for name in ("Ann", "Bob", "Ann")]
    assert indexes(*forfeits, game(), game(Variant="Atomic"), unique=True) == [0, 1, 3, 4]
    with pytest.warns(UserWarning, match="ply 3"):
        broken = [game(f"1. e4 e5 2. {move}") for move in ("Ke3", "Qh6", "Ke3")]
        assert indexes(game(), *broken, unique=True) == [0, 1, 2]


def is_copy(one, other):
    """In either order."""
    (count,) = {len(indexes(*pair, unique=True)) for pair in ((one, other), (other, one))}
    return count == 1


@pytest.mark.parametrize(
    ("tag", "one", "other", "is_same"),
    [
        ("White", "Carlsen, Magnus", "Carlsen,M.", True),
        ("White", "Carlsen, Magnus", "MAGNUS CARLSEN", True),
        ("White", "Carlsen, M", "GM Magnus Carlsen", True),
        ("White", "Morphy", "Morphy, Paul", True),
        ("White", "Morphy", "?", True),
        ("White", "Hübner, Robert", "Huebner, R.", True),
        ("White", "Kasparov, Garry", "Kasparow, Gary", True),
        ("White", "Korchnoi, V", "Kortschnoj, Viktor", True),
        ("White", "Jussupow, Artur", "Yusupov, A", True),
        ("White", "Timman, Jan", "Timman, J", True),
        ("White", "Seirawan, Yasser", "Seirawan, Y", True),
        ("White", "Wolff, William", "Wolff, W.", True),
        ("White", "Vachier-Lagrave, Maxime", "Vachier Lagrave,M", True),
        ("White", "O'Kelly", "OKelly", True),
        ("White", "羽生 善治", "羽生善治", True),
        ("Black", "Polgar, Judit", "Polgar, Susan", False),
        ("Black", "Polgar, J", "Polgar, Susan", False),
        ("Black", "Smith, John", "Jones, John", False),
        ("Black", "Wang, Yu", "Wang, Yue", False),
        ("Black", "Smith, J", "J. Jones", False),
        ("Black", "Smith, J", "Smithson, J", False),
        ("Black", "Smith, J", "Smith, Ivan", False),
        ("Black", "alex", "alexander", False),
        ("Black", "player1", "player11", False),
        ("Black", "Stockfish 15", "Stockfish 16", False),
        ("Black", "__", "_", False),
        ("Event", "World Ch", "World Championship", True),
        ("Event", "Chapter 1.2", "Chapter 2.1", False),
        ("Event", "Chapter I", "Chapter II", False),
        ("Event", "Group A", "Group B", False),
        ("Site", "https://example.org/abcd", "https://example.org/ABCD", False),
        ("Date", "1999.??.??", "1999.03.15", True),
        ("Date", "????.03.15", "1999-3-15", True),
        ("Date", "1999.03.??", "1999.04.15", False),
        ("Date", "1999.??.??", "2024.??.??", False),
        ("UTCTime", "10:00:00", "10:00:01", False),
        ("Round", "3", "3.1", True),
        ("Round", "3.2", "3.1", False),
        ("WhiteElo", "0", "1500", True),
        ("WhiteElo", "1501", "1500", False),
        ("TimeControl", "60+0", "180+2", False),
        ("TimeControl", "60+0", "60", True),
        ("Termination", "Normal", "Ann won by resignation", True),
        ("Termination", "Normal", "Time forfeit", False),
        ("Termination", "resignation", "agreement", False),
        ("ChapterName", "Najdorf", "Dragon", False),
        ("PlyCount", "2", "3", True),
    ],
)
def test_games_are_copies_only_if_their_tags_agree(tag, one, other, is_same):
    assert is_copy(game(**{tag: one}), game(**{tag: other})) == is_same


def test_a_fact_conflicts_under_any_of_its_names():
    assert not is_copy(game(result="1-0"), game(result="0-1"))
    assert is_copy(game(result="1-0"), game(result="*"))
    assert not is_copy(game(Date="1999.01.01"), game(UTCDate="2024.01.01"))
    assert not is_copy(game("1. h2e2", Red="Ann"), game("1. h2e2", White="Bob", Variant="xiangqi"))


@pytest.mark.parametrize(
    ("one", "other", "kept"),
    [
        ("e5 (1... c5)", "e5 (1... e6)", [0, 1]),
        ("e5 (1... c5)", "e5 (1... e6) (1... c5 2. Nf3)", [1]),
        ("e5 (1... c5) (1... e6)", "e5 (1... e6) (1... c5)", [0]),
        ("e5 (1... c5 2. Nf3)", "e5 (1... c5) (1... e6 2. Nf3)", [0, 1]),
        ("e5 (1... c5 {a})", "e5 (1... c5 {b} 2. Nf3)", [0, 1]),
        ("e5 ({a} 1... c5)", "e5 (1... c5 2. Nf3)", [0, 1]),
        ("e5 (1... Ke2)", "e5 (1... Ke3)", [0, 1]),
        ("e5 {a}", "e5 {b}", [0, 1]),
        ("e5 {a}", "{a} e5 {b}", [0, 1]),
        ("e5 {a\nb}", "e5! {a b}", [1]),
        ("e5!", "e5?", [0, 1]),
        ("{[%clk 0:01:00]} e5 {[%clk 0:00:50]}", "e5 {a} {b}", [0, 1]),
        ("{[%clk 0:01:00]} e5 {[%clk 0:00:50]}", "{[%clk 0:01:00]} e5 {[%clk 0:00:40]}", [0, 1]),
    ],
)
def test_no_comment_variation_or_time_goes_with_a_copy(one, other, kept):
    games = (
        game(f"1. e4 {one}", TimeControl="60", Round="1"),
        game(f"1. e4 {other}", TimeControl="60"),
    )
    assert indexes(*games, unique=True) == kept
    assert len(indexes(*games, unique_moves=True)) == 1


def test_custom_keys_do_not_go_with_a_copy():
    records = [cb.loads("1. e4 *") for _ in range(3)]
    records[1].meta["remark"], records[2].sides["first"]["club"] = "mine", "ours"
    assert indexes(*(cb.dumps(each, "jsonl") for each in records), unique=True) == [1, 2]


def test_one_game_does_not_stand_for_two_that_differ():
    noted, named = game("1. e4 {best} e5"), [game(White=name) for name in ("Ann", "Bob", "Ann")]
    assert indexes(noted, *named, unique=True) == [0, 2]
    polgars = [game(White=f"Polgar, {name}") for name in ("J", "Judit", "Susan", "S")]
    assert indexes(*polgars, unique=True) == [1, 2]


def test_games_of_one_line_are_not_each_compared_with_all(monkeypatch):
    compared, take = [], copies._Game.take_as_copy
    monkeypatch.setattr(
        copies._Game, "take_as_copy", lambda *given: compared.append(0) or take(*given)
    )
    games = [game(White="Ann", GameId=number) for number in range(300)]
    games += [game(f"1. d4 {{{number}}}") for number in range(300)]
    assert len(indexes(*games, game(GameId=7), unique=True)) == 600
    assert len(compared) == 1


def test_unique_holds_a_few_bytes_a_game(tmp_path):
    with (tmp_path / "held").open("w+b") as file:
        held = Copies(file)
        for number in range(10_000):
            held.add(hash((number,)), bytes(100))
        tracemalloc.start()
        for number in range(40_000):
            held.add(hash((number,)), bytes(100))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert size < 24 * 50_000


def test_inversion_then_unique_then_the_sample_then_the_limit():
    data, filters = pgn(150), {"event": "game 1", "invert": True}
    rest = indexes(data, unique=True, **filters)
    assert rest == [0, *range(2, 10), *range(20, 50)]
    sample = indexes(data, unique=True, sample=10, seed=5, **filters)
    assert (len(sample), sorted(sample)) == (10, sample)
    assert set(sample) < set(rest)
    assert indexes(data, unique=True, sample=10, seed=5, limit=3, **filters) == sample[:3]
    assert indexes(data, unique=True, sample=10, seed=-5, **filters) != sample
    assert indexes(data, unique=True, sample=99, **filters) == rest
    assert indexes(data, sample=0) == indexes(data, limit=0) == []


def test_a_sample_favours_no_game():
    data = game_text(0) * 4
    picks = [indexes(data, sample=1, seed=seed)[0] for seed in range(200)]
    assert all(30 < picks.count(index) < 70 for index in range(4))


def test_a_limit_stops_the_reading():
    stream = BytesIO(pgn(50) * 400)
    assert len(list(cb.find(stream, limit=1, jobs=1))) == 1
    assert stream.tell() < len(stream.getvalue()) / 2


def test_the_tree_joins_transpositions_and_counts_a_position_once_a_game():
    games = (
        game("1. d4 Nf6 2. c4 e6", "1-0", WhiteElo="2000", BlackElo="1800"),
        game("1. d4 Nf6 2. c4 g6", "1/2-1/2", WhiteElo="2200"),
        game("1. c4 Nf6 2. d4 e6", "0-1", BlackElo="1900"),
        game("1. Nf3 Nf6 2. Ng1 Ng8 3. e4"),
        game(Variant="Atomic"),
    )
    data = "".join(games).encode()
    tree = cb.openings(BytesIO(data), depth=5)
    assert [(each.name, each.games) for each in tree.moves] == [("d4", 2), ("c4", 1), ("Nf3", 1)]
    assert [(each.score, each.rating) for each in tree.moves] == [
        (0.75, 2100),
        (0, None),
        (None, None),
    ]
    direct, transposed = (each.moves[0].moves[0] for each in tree.moves[:2])
    assert (transposed.transposes, transposed.moves, transposed.position) == (
        True,
        [],
        direct.position,
    )
    assert [(m.name, m.games, m.rating) for m in direct.moves] == [("e6", 2, 1850), ("g6", 1, None)]
    assert cb.openings(BytesIO(data), position=direct.position).moves == direct.moves
    assert cb.openings(BytesIO(data), moves="d4 Nf6 c4").games == 2
    assert [each.name for each in cb.openings(BytesIO(data), min_games=2).moves] == ["d4"]
    assert cb.openings(BytesIO(data), style="atomic").games == 1
    assert cb.openings(BytesIO(data), player="nobody") is None


def test_a_style_filters_as_its_name_does(tmp_path):
    boards = cb.Board.start("chess"), cb.Board.start("shogi")
    cb.write(map(cb.Game.from_board, boards), tmp_path / "both.jsonl")
    found = cb.find(tmp_path / "both.jsonl", style=boards[1].styles[0])
    assert [each.game.index for each in found] == [1]
