"""The games that pychess plays, and the keys that they brought."""

import random
from base64 import b64encode

import pyffish
import pytest
from fairy_oracle import play_beside_pyffish
from games import FURTHER as GAMES

import crossboard as cb
from crossboard.present.scenes import figures_of, scene_of
from crossboard.styles import registry

IN_THE_ENGINE = sorted(set(GAMES) & set(pyffish.variants()) - {"shinobi"})
HEAD = 'name = "mine"\nletter = "G"\ninherits = "chess"\n'


def after(name, fen, moves=""):
    board = cb.Board(fen, name) if fen else cb.Board.start(name)
    for move in moves.split():
        board.push(move)
    return board


def names(board):
    return set(map(board.name_move, board.legal_moves()))


@pytest.mark.parametrize("name", IN_THE_ENGINE)
def test_beside_pyffish(name):
    assert play_beside_pyffish(name, random.Random(4), 60).ply


@pytest.mark.parametrize("name", GAMES)
def test_the_opponent_plays_it_and_the_game_survives_each_format(name):
    board, rng = cb.Board.start(name), random.Random(1)
    with cb.Engine(options={"Hash": 1}) as engine:
        while board.ply < 60 and not board.outcome():
            is_own = board.ply % 4 == 0
            board.push(
                engine.play(board, nodes=200).action if is_own else rng.choice(board.legal_moves())
            )
    assert cb.Board(board.fen(), name).key() == board.key()
    for format in "pcn", "pcn-plies", "pgn":
        game = cb.loads(cb.dumps(cb.Game.from_board(board), format))
        assert (game.board(), cb.check(game).problems) == (board, []), format
    assert " v " not in game.tags["Variant"]


@pytest.mark.parametrize("name", GAMES)
def test_it_meets_another_style_or_says_why_not(name):
    for other in "chess", "shogi", "xiangqi", "spartan", "atomic":
        try:
            board = cb.Board.start(name, other)
        except cb.StyleError as error:
            assert "cannot play" in str(error)
            continue
        rng = random.Random(2)
        while board.ply < 30 and not board.outcome():
            board.push(rng.choice(board.legal_moves()))
        assert cb.loads(cb.dumps(cb.Game.from_board(board), "pgn")).board() == board


@pytest.mark.parametrize("name", cb.style_names())
def test_a_style_that_is_printed_is_the_same_style(name, load_style):
    before = cb.Board.start(name)
    load_style(registry.toml_of(name))
    again = cb.Board.start(name)
    assert again.feen() == before.feen()
    for new, old in zip(again.styles, before.styles, strict=True):
        assert (new.name, new.pieces, new.endings, new.zones) == (
            old.name,
            old.pieces,
            old.endings,
            old.zones,
        )


def test_two_armies_that_would_start_in_check_cannot_play():
    with pytest.raises(cb.StyleError, match="cannot play synochess: at the start, second"):
        cb.Board.start("synochess", "synochess")


def test_the_shared_letter_alone_names_no_game():
    with pytest.raises(cb.StyleError, match="name the style"):
        cb.Board(cb.Board.start("hoppelpoppel").feen())


def test_gating():
    board = after("seirawan", "r3k2r/8/8/8/8/8/8/R3K2R[HEhe] w KQkq - 0 1")
    assert {"O-O", "O-O/He1", "O-O/Eh1", "Ra2/H", "Kd2/H"} <= names(board)
    assert str(board.push("O-O/Eh1").action) == "h1~e1=E"
    assert board.fen() == "r3k2r/8/8/8/8/8/8/R4RKE[Hhe] b Akq - 1 1"
    # The piece that enters does not shield the king from the one that has left its pin.
    assert not any(
        name.startswith("N")
        for name in names(after("seirawan", "7k/8/8/8/8/8/8/rN2K3[H] w B - 0 1"))
    )


def test_a_position_repeats_once_no_gate_matters():
    board = after("seirawan", "4k3/8/8/8/8/8/8/RN2K3[H] w AB - 0 1", "Nc3/H")
    assert after("seirawan", board.fen(), "Kd8 Ra2 Ke8 Ra1").key() == board.key()


def test_two_kings_are_in_check_only_together():
    assert not after("spartan", "2k2k2/8/8/8/8/8/8/K1R5 b - - 0 1").is_check()
    board = after("spartan", "2k2k2/8/8/8/8/8/8/K1R2R2 b - - 0 1")
    assert board.is_check()
    assert board.push("Kb8") and board.push("Rxf8+") and board.is_check()


def test_a_spartan_promotion_answers_check_and_a_prince_does_not():
    assert "Hb1=K" in names(after("spartan", "R6k/R7/8/8/8/8/h7/7K b - - 0 1"))
    with pytest.raises(cb.IllegalMoveError, match="second royal piece"):
        after("shoshogi", "k8/9/9/4E4/9/9/9/9/r3K4 w - - 0 1", "e6-e7=+E")


def test_a_cambodian_king_loses_its_leap_in_check_and_to_a_rook():
    fen = "r3k3/8/8/8/8/3P4/8/3K4 b D - 0 1"
    assert "Kb2" in names(after("cambodian", fen, "Rc8"))
    assert "Kb2" not in names(after("cambodian", fen, "Rd8"))
    assert "Kb2" not in names(after("cambodian", "4k3/8/8/8/8/4n3/8/3K4 w D - 0 1"))


def test_kings_may_not_face_along_a_rank_nor_castle_across_the_other():
    assert "Ka4" not in names(after("empire", "8/8/8/8/7k/K7/8/8 w - - 0 1"))
    assert "O-O" not in names(after("synochess", "5k2/8/8/8/8/8/8/4K2R[] w K - 0 1"))


def test_a_king_that_is_not_royal_castles_through_attack():
    assert "O-O" in names(after("giveaway", "4rr2/8/8/8/8/8/8/4K2R w K - 0 1"))


def test_two_golds_in_hand_are_told_apart():
    board = after("kyotoshogi", "k4/5/5/5/4K[LN] w - - 0 1")
    assert {"+L@c3", "+N@c3", "L@c3"} <= names(board)
    with pytest.raises(cb.AmbiguousMoveError):
        board.push("G@c3")


def test_suicide_is_won_by_fewer_pieces():
    fen = "8/8/8/8/p6p/P6P/P7/8 w - - 0 1"
    assert [after(name, fen).outcome().winner for name in ("antichess", "suicide")] == [
        "first",
        "second",
    ]


def test_a_piece_may_not_go_back_and_forth_in_modern_janggi():
    moves = "a1a2 a10a9 a2a3 a9a8 a3a2 i10i9 a2a3 i9i8"
    assert after("janggimodern", "", moves).outcome(claim=True) is None
    assert after("janggimodern", "", f"{moves} a3a2").outcome(claim=True).winner == "second"
    assert after("janggicasual", "", f"{moves} a3a2").outcome(claim=True) is None


@pytest.mark.parametrize("name", ["seirawan", "kyotoshogi", "cambodian"])
def test_each_move_has_a_number_of_its_own(name):
    board, rng = cb.Board.start(name), random.Random(3)
    encoder = cb.Encoder(*board.styles)
    while board.ply < 40 and not board.outcome():
        assert encoder.mask(board).sum() == len(board.legal_moves())
        board.push(rng.choice(board.legal_moves()))


@pytest.mark.parametrize("name", GAMES)
def test_pieces_that_move_differently_look_different(name):
    looks = {}
    for figure in figures_of(registry.game_named(name)).values():
        assert (
            looks.setdefault((figure.side, figure.glyph, figure.promoted), figure.ways)
            == figure.ways
            or name == "hoppelpoppel"
        )


def test_any_style_may_use_any_drawing(load_style):
    pieces = {"A": 'moves = "mRcpR", glyph = "炮"', "C": 'moves = "BN"', "D": 'moves = "CZ"'}
    style = load_style(
        HEAD + "".join(f'pieces.{k} = {{ name = "x", {v} }}\n' for k, v in pieces.items())
    )
    figures = figures_of((style, style))
    assert [(figures[k].art, figures[k].glyph) for k in "ACD"] == [
        ("xiangqi", "炮"),
        ("chess", "archbishop"),
        ("chess", "D"),
    ]


def test_a_users_drawing_is_an_image_and_never_markup(tmp_path, load_style):
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    (tmp_path / "knight.svg").write_bytes(drawing)
    picture = cb.Board.start(load_style(HEAD + 'pieces.N.image = "knight.svg"\n')).svg()
    assert b64encode(drawing).decode() in picture and "alert" not in picture
    for name in "../knight.svg", "style.toml", "https://example.com/a.svg":
        with pytest.raises(cb.StyleError, match="image"):
            load_style(HEAD + f'pieces.N.image = "{name}"\n')


def test_only_a_square_zone_is_a_palace():
    assert [
        bool(scene_of(cb.Board.start(name)._base).armies[0].palace)
        for name in ("chak", "minixiangqi")
    ] == [False, True]
