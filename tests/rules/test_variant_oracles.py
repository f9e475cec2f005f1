"""Seeded random games of the further styles, played to their end beside other people's programs."""

import random
from pathlib import Path

import chess.variant
import pyffish
import pytest

import crossboard as cb
from crossboard.rules.endings import reached
from crossboard.styles import registry

LICHESS = {
    "threecheck": chess.variant.ThreeCheckBoard,
    "kingofthehill": chess.variant.KingOfTheHillBoard,
    "antichess": chess.variant.AntichessBoard,
    "atomic": chess.variant.AtomicBoard,
    "horde": chess.variant.HordeBoard,
    "racingkings": chess.variant.RacingKingsBoard,
}
WINNERS = {True: "first", False: "second", None: "none"}
STYLES = Path(__file__).parents[1] / "fixtures" / "styles"

# The two games that are not built into Fairy-Stockfish, in the words of its configuration.
pyffish.load_variant_config("""
[orda:chess]
startFen = lhaykahl/8/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1
centaur = h
knibis = a
kniroo = l
silver = y
promotionPieceTypes = qh
flagPiece = k
flagRegionWhite = *8
flagRegionBlack = *1

[shinobi:crazyhouse]
startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/LH1CK1HL[LHMMDJ] w kq - 0 1
commoner = c
bers = d
archbishop = j
fers = m
shogiKnight = h
lance = l
promotionRegionWhite = *7 *8
promotionRegionBlack = *1 *2
promotionPieceTypes = -
promotedPieceType = p:c m:b h:n l:r
mandatoryPiecePromotion = true
immobilityIllegal = true
capturesToHand = false
whiteDropRegion = *1 *2 *3 *4
dropRegionWhite = *1 *2 *3 *4
stalemateValue = loss
nFoldRule = 4
perpetualCheckIllegal = true
flagPiece = k
flagRegionWhite = *8
flagRegionBlack = *1
""")


def squares(board, action, says_piece=True):
    """A move as engines write it, made without the product's own notations."""
    if action.kind == "pass":
        return 2 * str(board._base.royal_square(board.turn))
    if action.kind == "drop":
        return f"{action.piece.letter}@{action.target}"
    becomes = action.becomes and (action.becomes.letter.lower() if says_piece else "+")
    return f"{action.origin or action.target}{action.target}{becomes or ''}"


def assert_same_fen(board, fen):
    """Pockets have no agreed order, and some give an en passant square that cannot be used."""
    theirs = cb.Board(fen, *board.styles)
    assert (theirs.key(), theirs.fen()) == (board.key(), board.fen()), fen
    ours, fields = board.fen().split(), fen.split()
    assert sorted(ours[0]) == sorted(fields[0]), fen
    assert ours[1:3] + ours[4:] == fields[1:3] + fields[4:], (board.fen(), fen)


def assert_same_names(board, action, uci, san):
    assert board.parse_move(uci, "uci") == board.parse_move(san, "san") == action, (board, san)
    assert board.name_move(action, "uci") == uci, board
    name = board.name_move(action, "san")
    # Fairy-Stockfish has no # for a goal.
    is_same = name.rstrip("#") == san.rstrip("+#") if "#" in name else name == san
    assert is_same or name == f"P{san}", (board, name, san)


def play_beside_python_chess(board, peer, rng):
    while True:
        actions = {squares(board, action): action for action in board.legal_moves()}
        assert sorted(actions) == sorted(move.uci() for move in peer.legal_moves), peer.fen()
        assert board.is_check() == peer.is_check() or not actions, peer.fen()
        ours, theirs = board.outcome(), peer.outcome()
        if ours and ours.status == "insufficient" and peer.pawns:
            return ours  # python-chess does not know locked pawns.
        assert (ours and ours.winner) == (theirs and WINNERS[theirs.winner]), peer.fen()
        if ours:
            return ours
        assert_same_fen(board, peer.fen())
        rare = [name for name, action in actions.items() if action.kind == "special"]
        name = rng.choice(sorted((rng.random() < 0.5 and rare) or actions))
        assert_same_names(board, actions[name], name, peer.san(peer.parse_uci(name)))
        board.push(actions[name])
        peer.push_uci(name)
        if board.styles[0].drops:  # python-chess never resets this count where there are drops
            peer.halfmove_clock = board.halfmove_clock


def fairy_winner(board, value):
    """Its values are for the side to move."""
    return WINNERS[(value > 0) == (board.turn == "first") if value else None]


def play_beside_fairy_stockfish(board, variant, rng, says_piece=True):
    """The game ends where either could claim it. The peer is told only the moves that count for
    that, since it plays them all again at each question."""
    fen, played = pyffish.start_fen(variant), []
    while True:
        actions = {squares(board, action, says_piece): action for action in board.legal_moves()}
        ours = reached(board._base)
        assert sorted(actions) == sorted(pyffish.legal_moves(variant, fen, played)), (fen, played)
        is_over, value = pyffish.is_optional_game_end(variant, fen, played)
        if not actions:
            is_over, value = True, pyffish.game_result(variant, fen, played)
        if ours and ours.status == "insufficient":  # which the peer only answers when asked
            assert all(pyffish.has_insufficient_material(variant, fen, played)), (fen, played)
            return ours
        assert (ours and ours.winner) == (fairy_winner(board, value) if is_over else None), (
            fen,
            played,
        )
        if ours:
            return ours
        lively = [name for name, action in actions.items() if action.kind not in ("move", "pass")]
        name = rng.choice(sorted((rng.random() < 0.3 and lively) or actions))
        if says_piece and (
            board.ply % 8 == 0 or actions[name].kind != "move" or name[-1].isalpha()
        ):
            now = pyffish.get_fen(variant, fen, played)
            assert_same_fen(board, now)
            assert_same_names(board, actions[name], name, pyffish.get_san(variant, now, name))
        played.append(name)
        if board.push(actions[played[-1]]).captured and not board.styles[0].captures.change_side:
            fen, played = pyffish.get_fen(variant, fen, played), []


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("style", LICHESS)
def test_the_games_of_lichess(style, seed):
    play_beside_python_chess(cb.Board.start(style), LICHESS[style](), random.Random(seed))


@pytest.mark.parametrize("seed", range(2))
def test_crazyhouse_from_a_shuffled_start(seed):
    rng = random.Random(seed)
    peer = chess.variant.CrazyhouseBoard(chess960=True)
    peer.set_chess960_pos(rng.randrange(960))
    play_beside_python_chess(cb.Board(peer.fen(), "crazyhouse960"), peer, rng)


@pytest.mark.parametrize("game", ["janggi", "sittuyin", "shatranj", "capablanca", "orda"])
def test_the_games_of_fairy_stockfish(game):
    play_beside_fairy_stockfish(cb.Board.start(*registry.game_named(game)), game, random.Random(1))


@pytest.mark.parametrize(
    ("game", "variant"), [("dobutsu", "dobutsu"), ("tori", "torishogi"), ("shinobi", "shinobi")]
)
def test_games_that_a_user_has_written(game, variant, load_style):
    for name in "dobutsu", "tori", "realm", "shinobi":
        load_style((STYLES / f"{name}.toml").read_text("utf-8"))
    board = cb.Board.start(*registry.game_named(game))
    play_beside_fairy_stockfish(board, variant, random.Random(1), says_piece=False)
