import pytest

import crossboard as cb
from crossboard.styles import registry, shuffling

SHOGI_ODDS = [each.name for each in cb.named_starts("shogi")[1:]]


@pytest.mark.parametrize(
    ("style", "name", "fen"),
    [
        ("chess", "Knight", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1"),
        ("chess", "rook", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1"),
        ("chess", "pawn and move", "rnbqkbnr/ppppp1pp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
        ("shogi", "lance", "lnsgkgsn1/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"),
        ("shogi", "ten-pieces", "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"),
        ("xiangqi", "nine-pieces", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/9/1C5C1/9/RN2K2NR w - - 0 1"),
        (
            "janggi",
            "left/left",
            "rnba1anbr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RBNA1ABNR w - - 0 1",
        ),
        ("chess960", 0, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"),
    ],
)
def test_a_start_by_its_name(style, name, fen):
    assert cb.Board.start(style, named=name).fen() == fen


@pytest.mark.parametrize("format", ["kif", "ki2", "csa", "usi", "pcn"])
@pytest.mark.parametrize("name", SHOGI_ODDS)
def test_shogis_handicaps_survive_each_format(name, format):
    match = cb.Match.start("shogi", named=name)
    match.play("P-34")
    text = cb.dumps(match.record, format)
    assert cb.loads(text).board() == match.board
    if format in ("kif", "ki2") and name != "two-lances":
        assert "落ち" in text


def test_an_unknown_name_lists_those_that_there_are():
    with pytest.raises(cb.SetupError, match="did you mean 'two-pieces'"):
        cb.Board.start("shogi", named="two piece")
    with pytest.raises(cb.SetupError, match="use usual, shuffled or a number"):
        cb.Board.start("chess960", named="queen")


def test_any_style_may_be_shuffled():
    style = registry.define_style(
        'name = "mine"\nletter = "Z"\ninherits = "capablanca"\nshuffled = true'
    )
    assert shuffling.count_of(style) == 84_000
    ranks = {cb.Board.start("mine", named=n).fen().split("/")[0] for n in range(0, 84_000, 997)}
    assert len(ranks) == 85
    for rank in ranks:
        assert rank.index("r") < rank.index("k") < rank.rindex("r")
        assert (rank.index("b") + rank.rindex("b")) % 2
    assert len({cb.Board.start("mine", named="shuffled").fen() for _ in range(5)}) > 1


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('[odds]\nking = { without = ["e1"] }', "odds.king.without: no piece that could be given"),
        ('[odds]\nair = { without = ["e4"] }', "starts on e4"),
        ('[set_ups]\nodd = "QQQQKQQQ"', "set_ups.odd: give the pieces of the army's first rank"),
    ],
)
def test_a_faulty_start_in_a_style_file_is_named(keys, message):
    with pytest.raises(cb.StyleError, match=message):
        registry.define_style(f'name = "mine"\nletter = "Z"\ninherits = "chess"\n{keys}')
