"""A seeded random game beside pyffish, with every list of moves and the result compared."""

import pyffish

import crossboard as cb
from crossboard.rules.endings import reached


def winner_of(board, value):
    """Its values are for the side to move."""
    return "none" if not value else "first" if (value > 0) == (board.turn == "first") else "second"


def is_pawn_drop_mate(variant, fen, name):
    """pyffish lists such a move, and gives the game to the side that is mated."""
    return "@" in name and not pyffish.legal_moves(variant, fen, [name])


def play_beside_pyffish(variant, rng, most_plies=200, name=None):
    """Return the board where it ends. pyffish is told only the moves since the last capture, as it
    plays them all again at each question."""
    board, fen, played = cb.Board.start(name or variant), pyffish.start_fen(variant), []
    assert cb.Board(fen, name or variant) == board
    while board.ply < most_plies:
        now = pyffish.get_fen(variant, fen, played)
        names = pyffish.legal_moves(variant, fen, played)
        theirs = {
            board.parse_move(each, "uci"): each
            for each in names
            if board.is_legal(each) or not is_pawn_drop_mate(variant, now, each)
        }
        assert sorted(map(str, theirs)) == sorted(map(str, board.legal_moves())), now
        assert len(theirs) == len(set(theirs.values()))
        is_over, value = pyffish.is_optional_game_end(variant, fen, played)
        if not names:
            is_over, value = True, pyffish.game_result(variant, fen, played)
        ours = reached(board._base)
        if (ours and ours.status == "insufficient") or (names and not theirs):
            break
        assert (ours and ours.winner) == (winner_of(board, value) if is_over else None), (
            fen,
            played,
        )
        if ours:
            break
        lively = [each for each in theirs if each.kind not in ("move", "pass", "drop")]
        action = rng.choice(sorted((rng.random() < 0.3 and lively) or theirs, key=str))
        assert_same_words(board, variant, now, action, theirs[action])
        played.append(theirs[action])
        if board.push(action).captured and not board.styles[0].captures.change_side:
            fen, played = pyffish.get_fen(variant, fen, played), []
    return board


def assert_same_words(board, variant, fen, action, uci):
    """Pockets have no agreed order, and pyffish gives en passant squares that cannot be used."""
    assert cb.Board(fen, *board.styles).key() == board.key(), (fen, board.fen())
    ours, theirs = board.fen().split(), fen.split()
    assert (sorted(ours[0]), *ours[1:3]) == (sorted(theirs[0]), *theirs[1:3]), (fen, board.fen())
    assert cb.Board(board.feen(), *board.styles).key() == board.key(), board.feen()
    name = board.name_move(action, "san")
    assert board.parse_move(name, "san") == board.parse_move(str(action)) == action, (fen, name)
    if not name.startswith("+"):  # pyffish has one name for two drops.
        assert (
            board.parse_move(pyffish.get_san(variant, fen, uci, False, pyffish.NOTATION_SAN), "san")
            == action
        ), (fen, name)
    assert board.name_move(action, "uci") == uci or board.is_castling(action), (fen, uci)
