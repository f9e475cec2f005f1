import random
import re
from unicodedata import normalize

import pyffish
import pytest

from crossboard import Board
from crossboard.errors import AmbiguousMoveError, ConversionError, IllegalMoveError, NotationError
from crossboard.movetext import chinese, fen, iccs, read_move, wxf
from crossboard.notation import Action
from crossboard.styles import registry

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
CANNONS = "3k5/9/7c1/7c1/9/9/1C7/1C7/4K4/9"
TWO_FILES = "3k5/9/2P3P2/2P3P2/9/9/9/9/9/4K4"
THREE = "3k5/9/2P6/2P6/2P6/9/9/9/9/4K4"
FIVE = "2P2k3/2P6/2P6/2P6/2P6/9/9/9/9/4K4"
THREE_AND_TWO = "3k5/9/9/9/9/2p3p2/2p3p2/2p6/9/4K4 b"
GUARDS = "4k4/9/9/9/9/2B6/9/3A5/9/2BA1K3"


def board_at(text):
    start = fen.read(text)
    return Board(start.feen, start.style, start.style)


@pytest.mark.parametrize(
    ("position", "action", "in_wxf", "in_chinese", "in_iccs"),
    [
        (START, "h3-e3", "C2=5", "炮二平五", "h2e2"),
        (START, "e1-e2", "K5+1", "帅五进一", "e0e1"),
        (START, "b3+b10", "C8+7", "炮八进七", "b2b9"),
        (START + " b", "h10-g8", "H8+7", "马８进７", "h9g7"),
        (START + " b", "c10-e8", "E3+5", "象３进５", "c9e7"),
        (CANNONS, "b4-e4", "C+=5", "前炮平五", "b3e3"),
        (CANNONS + " b", "h8-h10", "C--2", "后炮退２", "h7h9"),
        (GUARDS, "c5-e3", "E7-5", "相七退五", "c4e2"),
        (GUARDS, "d1-e2", "A6+5", "仕六进五", "d0e1"),
        (TWO_FILES, "c8-c9", "17+1", "前七进一", "c7c8"),
        (TWO_FILES, "g7-h7", "23=2", "后三平二", "g6h6"),
        (THREE, "c7-b7", "27=8", "中兵平八", "c6b6"),
        (FIVE, "c7-b7", "47=8", "四兵平八", "c6b6"),
        (THREE_AND_TWO, "c4-b4", "23=2", "中３平２", "c3b3"),
    ],
)
def test_a_move_has_its_standard_names(position, action, in_wxf, in_chinese, in_iccs):
    board, move = board_at(position), Action.parse(action)
    for notation, text in (wxf, in_wxf), (chinese, in_chinese), (iccs, in_iccs):
        assert notation.write(board._base, move) == text
        assert notation.read(board._base, text) == move


@pytest.mark.parametrize(
    ("position", "action", "texts"),
    [
        (START, "h3-e3", "C2.5 c2=5 Ｃ２＝５ 砲2平5 包二平５ H2-E2 炮二平五！"),
        (START, "h1-g3", "N2+3 傌二進三 馬2进3"),
        (START, "g1-e3", "B3+5 象三进五"),
        (START + " b", "e10-e9", "g5+1 帥五進一 將５進１"),
        (CANNONS, "b4-e4", "+C.5 C+.5 前Ｃ＝５ +C8=5 炮前平五 前炮八平五"),
        (CANNONS, "b3-b1", "-C-2 C8-2 後砲退二 炮八退二"),
        (TWO_FILES, "c8-c9", "P7+1 7++1 +7+1 3P+1 前兵七进一 三兵进一 一七进一"),
        (TWO_FILES, "g7-h7", "P-.2 后兵平二 二兵平二"),
        (THREE, "c6-b6", "P-=8 37.8 后兵平八 三兵平八"),
    ],
)
def test_loose_texts_are_read(position, action, texts):
    for text in texts.split():
        assert str(read_move(board_at(position)._base, text)) == action, text


@pytest.mark.parametrize(
    ("position", "text"), [(CANNONS, "C8=5"), (TWO_FILES, "前兵进一"), (THREE, "兵七平八")]
)
def test_a_text_that_fits_two_moves_is_ambiguous(position, text):
    with pytest.raises(AmbiguousMoveError):
        read_move(board_at(position)._base, text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("C3=5", "no cannon on file 3"),
        ("前车进一", "no such chariot"),
        ("H2+4", "h1-f2"),
        ("R1-1", "no such move"),
        ("R1=16", "no such move"),
        ("a0a9", "a1-a10"),
    ],
)
def test_an_illegal_move_gets_its_reason(text, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        read_move(board_at(START)._base, text)


@pytest.mark.parametrize("notation", [wxf, chinese, iccs])
@pytest.mark.parametrize("text", ["", "e4", "Q2=5", "C0=5", "1-0", "龍二平五", "７六歩", "C²=٥"])
def test_other_text_is_not_in_the_notation(notation, text):
    with pytest.raises(NotationError):
        notation.read(board_at(START)._base, text)


def test_an_illegal_action_is_named_only_where_the_name_means_it():
    board = board_at(START)
    assert wxf.write(board._base, Action.parse("h1-f2")) == "H2+4"
    assert wxf.write(board._base, Action.parse("a4-a3")) == "P9-1"
    for action in "h1-g5", "h1-h4", "a1-b2", "e5-e6", "a10-a9", "a1-z1", "a1-a1A", "P*e5", "...":
        with pytest.raises(ConversionError):
            wxf.write(board._base, Action.parse(action))


def assert_every_move_reads_back(board):
    for move in board.legal_moves():
        for notation in wxf, chinese, iccs:
            assert notation.read(board._base, notation.write(board._base, move)) == move


@pytest.mark.parametrize("position", [CANNONS, TWO_FILES, THREE, FIVE, THREE_AND_TWO, GUARDS])
def test_every_tandem_move_reads_back_and_is_named_as_by_pyffish(position):
    board = board_at(position)
    assert_every_move_reads_back(board)
    for move in board.legal_moves():
        assert wxf.read(board._base, pyffish_name(board, move)) == move


def pyffish_name(board, move):
    squares = f"{move.origin}{move.target}"
    return pyffish.get_san("xiangqi", board.fen(), squares, False, pyffish.NOTATION_XIANGQI_WXF)


@pytest.mark.parametrize("seed", range(3))
def test_wxf_agrees_with_pyffish(seed):
    rng, board = random.Random(seed), Board.start("xiangqi")
    while board.ply < 80 and not board.outcome():
        move = rng.choice(board.legal_moves())
        ours, theirs = wxf.write(board._base, move), pyffish_name(board, move)
        assert wxf.read(board._base, theirs) == move
        # pyffish gives the file of a piece in tandem if the other would leave the board.
        assert ours == theirs or (ours[1] in "+-" and ours[2:] == theirs[2:])
        board.push(move)


@pytest.mark.parametrize("other", ["chess", "shogi"])
def test_moves_read_back_against_another_style(other):
    rng, board = random.Random(1), Board.start(other, "xiangqi")
    while board.ply < 40 and not board.outcome():
        if board.turn == "second":
            assert_every_move_reads_back(board)
        board.push(rng.choice(board.legal_moves()))


def test_files_past_nine_have_two_digits():
    ranks = ["8g^7", *["16"] * 3, "2P13", "2P13", "2P13", *["16"] * 7, "R15", "7G^8"]
    board = Board("/".join(ranks) + " / X/x")
    assert wxf.write(board._base, Action.parse("a2-a14")) == "R16+12"
    assert chinese.write(board._base, Action.parse("a2-f2")) == "车十六平十一"
    assert_every_move_reads_back(board)


def test_a_users_piece_is_named_unless_its_number_could_mean_two_things():
    style = registry.define_style(
        'name = "bannerqi"\nletter = "B"\ninherits = "xiangqi"\n'
        '[pieces.B]\nname = "banner"\nmoves = "Q"\nglyph = "旗"\n'
    )
    board = Board("3g^5/9/9/9/9/9/9/9/8B/4G^4 / B/b", style, style)
    assert wxf.write(board._base, Action.parse("i2-i3")) == "B1+1"
    assert str(chinese.read(board._base, "旗一平三")) == "i2-g2"
    with pytest.raises(ConversionError):
        wxf.write(board._base, Action.parse("i2-i5"))


def test_real_games_are_the_same_in_three_notations(corpus):
    def games(name):
        text = (corpus / "xiangqi" / f"wukong-{name}.pgn").read_text("utf-8")
        lines = (line for line in text.splitlines() if line.startswith("1."))
        return [re.sub(r"[0-9]+\. ", "", line).split() for line in lines]

    differences = []
    assert games("iccs")
    for game in zip(games("iccs"), games("wxf"), games("chinese"), strict=True):
        board = Board.start("xiangqi")
        for in_iccs, in_wxf, in_chinese in zip(*game, strict=True):
            move = wxf.read(board._base, in_wxf)
            assert chinese.read(board._base, in_chinese) == move
            assert chinese.write(board._base, move) == in_chinese
            assert wxf.write(board._base, move)[2:] == normalize("NFKC", in_wxf)[2:]
            if iccs.read(board._base, in_iccs) != move:
                differences.append((in_chinese, in_iccs))
            board.push(move)
    # Once, the ICCS file has the front soldier where the other two have the rear one.
    assert differences == [("后兵进一", "e5e6")]
