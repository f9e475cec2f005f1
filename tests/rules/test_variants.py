"""The keys for goals and further rules: endings, refusals, rulings between styles, and mistakes."""

import re

import pytest

import crossboard as cb

HEAD = 'name = "mine"\nletter = "U"\ninherits = "chess"\n'
GENERALS = "4k4/9/9/9/9/9/P8/9/4K4/9 / K/k"


def played(feen, actions=""):
    board = cb.Board(feen)
    for action in actions.split():
        board.push(action)
    return board


def ending(board, **options):
    outcome = board.outcome(**options)
    return outcome and (outcome.status, outcome.winner, outcome.reason)


@pytest.mark.parametrize(
    ("feen", "actions", "status", "winner", "reason"),
    [
        ("4k3/8/8/8/8/8/8/R3K3 2k/ T/t", "a1-a8", None, "first", "has given 3 checks"),
        ("4k3/8/8/8/8/4K3/8/8 / H/h", "e3-e4", None, "first", "has reached the hill, on e4"),
        ("8/8/8/8/8/8/r7/R7 / a/A", "a2+a1", "staleturn", "first", "has no pieces left"),
        ("8/8/8/8/p7/8/P7/8 / a/A", "a4-a3", "staleturn", "first", "has no move"),
        ("3qk3/8/8/8/8/8/8/3QK2r / B/b", "d1+d8", "mare_king", "first", "has lost its king"),
        ("4k3/8/8/8/8/8/r7/P7 / d/D", "a2+a1", "staleturn", "second", "has no pieces left"),
        ("4k3/8/8/8/p7/8/P7/8 / d/D", "a4-a3", "staleturn", "none", "has no move"),
        ("8/K7/7k/8/8/8/8/8 / R/r", "a7-a8", None, "first", "has reached the finish"),
        ("8/K6k/8/8/8/8/8/8 / R/r", "a7-a8 h7-h8", None, "none", "both sides have reached"),
        ("8/K6k/8/8/8/8/8/8 / R/r", "a7-a8 h7-h6", None, "first", "has reached the finish"),
        ("8/K6k/8/8/8/8/8/8 / r/R", "h7-h8", None, "second", "has reached the finish"),
        ("4k3/8/8/8/8/8/r7/RN2K3 / P/p", "a1+a2", "bare_king", "first", "is bare"),
        ("8/8/8/8/8/1k6/r7/R3K3 / P/p", "a1+a2 b3-b4", "bare_king", "first", "is bare"),
        (
            GENERALS,
            "...",
            None,
            "first",
            "passed in bikjang, and first (janggi) has 2 points to 1.5",
        ),
        (GENERALS.replace("P8", "9"), "e2-d2 ... ...", None, "second", "both sides have passed"),
        ("7k/8/8/8/8/8/8/K7 / v/E", "h8-h7 a1-a2", "in_progress", None, ""),
        ("8/8/8/8/8/8/7k/K7 / v/E", "h2-h1", None, "second", "the khan of second (orda)"),
        ("4k3/8/8/8/8/4K3/8/8 / H/s", "e3-e4", None, "first", "has reached the hill"),
        ("4k3/8/8/8/8/4K3/8/8 / C/h", "e3-e4", "in_progress", None, ""),
        ("4k3/8/8/8/8/8/8/R3K3 2k/ C/t", "a1-a8", "in_progress", None, ""),
    ],
)
def test_endings(feen, actions, status, winner, reason):
    board = played(feen, actions)
    report = cb.check(cb.Game(feen, [(action, 0.0) for action in actions.split()]))
    assert (report.valid, report.status, report.winner) == (True, status, winner)
    assert reason in (report.reason or "")
    if winner:
        assert ending(board) == (status, winner, report.reason)
        assert not board.legal_moves()
        with pytest.raises(cb.IllegalMoveError, match="the game is over"):
            board.push("...")
        board.pop()
    assert board.legal_moves()


@pytest.mark.parametrize(
    ("feen", "is_dead"),
    [
        ("4k3/8/8/8/8/8/8/4KN2 / T/t", False),
        ("4k3/8/8/8/8/8/8/4K3 / T/t", True),
        ("4k3/8/8/8/8/8/8/4K3 / H/h", False),
        ("4b3/8/8/8/8/8/8/4B3 / A/a", True),
        ("3b4/8/8/8/8/8/8/4B3 / A/a", False),
        ("4k3/8/8/8/8/8/8/R3K3 / B/b", True),
        ("4k3/8/8/8/8/8/8/NN2K3 / B/b", True),
        ("4k3/8/8/8/8/8/8/RN2K3 / B/b", False),
        ("4kn2/8/8/8/8/8/8/N3K3 / B/b", False),
        ("4k3/8/8/8/8/8/8/R3K3 / B/c", False),
    ],
)
def test_insufficient_material(feen, is_dead):
    assert bool(cb.Board(feen).outcome()) == is_dead


@pytest.mark.parametrize(
    ("feen", "action", "reason"),
    [
        ("8/8/8/8/8/8/r7/R7 / A/a", "a1-b1", "first (antichess) must capture, as with a1+a2"),
        ("4k3/8/8/8/8/8/3p4/3QK3 / B/b", "d1+d2", "the explosion would take the king on e1"),
        ("4k3/8/8/8/8/8/4p3/4K3 / B/b", "e1+e2", "may not capture, since it would explode"),
        ("8/8/8/8/8/k7/8/1R5K / R/r", "b1-a1", "first (racingkings) may not give check"),
        (GENERALS, "a4-a5", "must break the bikjang, or pass to accept it"),
        ("3k5/9/9/9/9/9/9/9/r3K4/9 / K/k", "...", "would still be in check"),
        ("3k5/9/9/9/9/c8/9/C8/4K4/9 / K/k", "a3-a6", "may not jump the cannon on a5"),
        ("3k5/9/9/9/c8/p8/9/C8/4K4/9 / K/k", "a3+a6", "may not take the cannon on a6"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 / K/k", "e1-f2", "moves that way only within the palace lines"),
        ("4k3/8/8/8/8/P7/8/8 K/ Y/y", "a3-a4", "must first place the pieces in its hand"),
        ("r3k3/8/8/8/8/8/8/8 K/ Y/y", "K*a1", "may not drop its royal piece into check"),
        ("4k3/8/8/8/8/8/8/8 KR/ Y/y", "R*a2", "a chariot may not be dropped on a2"),
        ("4k3/8/8/8/8/PP6/8/4K3 / Y/y", "a3=F", "only from the far diagonals, or as the last pawn"),
        ("4k3/8/8/3P4/8/8/8/F3K3 / Y/y", "d5=F", "may not promote to general while it has 1"),
        ("4k3/1n6/8/3P4/8/8/8/4K3 / Y/y", "d5-c6=F", "may not attack a piece or give check"),
        ("4k3/8/8/3P4/8/8/8/4K3 / Y/y", "d5-d6=F", "where it stands, or by a move of that piece"),
        ("5k4/10/10/10/10/10/10/5+K3+R / L/l", "f1~h1", "written as the king's move, f1~i1"),
        ("5k1r2/10/10/10/10/10/10/5+K3+R / L/l", "f1~i1", "across a square that is attacked"),
    ],
)
def test_refusals(feen, action, reason):
    with pytest.raises(cb.IllegalMoveError, match=re.escape(reason)):
        cb.Board(feen).push(action)


def test_kings_that_touch_cannot_be_checked_by_a_side_that_explodes():
    assert not cb.Board("8/8/8/8/8/4k3/r3K3/8 / B/b").is_check()
    assert cb.Board("8/8/8/8/4k3/8/r3K3/8 / B/b").is_check()
    # The king of chess still takes, so it checks the one that it touches.
    assert played("8/8/8/8/4k3/8/4K3/8 / c/B", "e4-e3").is_check()


def test_an_explosion_spares_pawns_and_ends_castling_rights():
    board = played("+r3+k1n+r/6pp/8/8/8/1B6/8/4K3 / B/b", "b3+g8")
    assert board.feen() == "+r3+k3/6pp/8/8/8/8/8/4K3 nr/B b/B"
    assert board.key() == cb.Board(board.feen()).key()


def test_checks_are_part_of_the_position():
    start = "4k3/8/8/8/8/8/8/R3K3 / T/t"
    board = played(start, "a1-a8 e8-e7 a8-a1 e7-e8")
    assert board.feen() == start.replace(" / ", " k/ ")
    assert cb.Board(start).key() != board.key() == cb.Board(board.feen()).key()


def test_only_a_true_double_step_allows_en_passant(load_style):
    assert "b3~a2" not in map(str, played("4k3/8/8/8/8/1p6/8/P7 / D/d", "a1-a3").legal_moves())
    assert "b4~a3" in map(str, played("4k3/8/8/8/1p6/8/P7/8 / D/d", "a2-a4").legal_moves())
    load_style(HEAD + 'pieces.P.moves = "fmWfmnDfceF"')
    assert "b5~a4" not in map(str, played("4k3/8/8/1p6/8/P7/8/4K3 / U/u", "a3-a5").legal_moves())


def test_sittuyin_counts_from_zero_and_forces_no_promotion():
    board = cb.Board("4k3/8/8/8/8/8/8/R3K3 / Y/y")
    for rank in 2, 3, 4, 5:
        for file, king in zip("abcd", ("f8", "g8", "f8", "e8"), strict=True):
            rook = next(at for at, piece in board.pieces().items() if piece.letter == "R")
            target = f"{file if rank % 2 == 0 else 'dcba'['abcd'.index(file)]}{rank}"
            board.push(f"{rook}-{target}")
            board.push(f"{board._base.royal_square('second')}-{king}")
    board.push("e1-e2")
    assert not board.outcome()
    board.push("e8-f8")
    assert ending(board) == ("move_limit", "none", "the count has run out")
    board = cb.Board("7P/8/8/8/8/2k5/1r6/K7 / Y/y")
    assert (board.outcome(), board.outcome(claim=True).status) == (None, "stalemate")


@pytest.mark.parametrize(("result", "winner"), [("loss", "second"), ("win", "first")])
def test_losing_all_of_a_kind(load_style, result, winner):
    load_style(HEAD + f'endings.losing_all = {{ pieces = ["R", "Q"], result = "{result}" }}')
    board = played("r3k3/8/8/8/8/8/8/Q3K2R / c/U", "a8+a1")
    assert ending(board) == ("mare_king", winner, "first (mine) has no queen left")


@pytest.mark.parametrize(
    ("loser", "other", "winner"),
    [
        ("repeater", "U", "first"),
        ("repeater", "C", "none"),
        ("first", "U", "second"),
        ("first", "C", "none"),
    ],
)
def test_a_repetition_as_a_loss(load_style, loser, other, winner):
    load_style(HEAD + f'endings.repetition.loser = "{loser}"')
    board = played(f"r3k3/8/8/8/8/8/8/1R2K3 / U/{other.lower()}", "e1-e2 e8-e7 e2-e1 e7-e8 " * 2)
    assert ending(board, claim=True)[:2] == ("repetition", winner)


def test_a_royal_piece_that_may_be_taken_castles_through_attack(load_style):
    load_style(HEAD + "pieces.K.may_be_taken = true")
    board = played("4krr1/8/8/8/8/8/8/4+K2+R / U/c", "e1~g1 g8+g1")
    assert ending(board) == ("mare_king", "second", "first (mine) has lost its king")


def test_a_goal_called_mate_is_put_right():
    game = cb.Game("4k3/8/8/8/8/4K3/8/8 / H/h", [("e3-e4", 0.0)], status="checkmate")
    report = cb.check(game)
    assert (report.valid, report.status, report.winner) == (True, None, "first")
    assert report.warnings[0].code == "status"
    game.status, game.winner = None, "second"
    assert cb.check(game).errors[0].code == "status"


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        (("chess", "racingkings"), "racingkings has a start of its own"),
        (("horde", "sittuyin"), "their armies need 9 ranks of the 8"),
        (("shogi", "antichess"), "so shogi could never win"),
    ],
)
def test_pairs_with_no_start(pair, reason):
    with pytest.raises(cb.StyleError, match=reason):
        cb.Board.start(*pair)


def test_an_army_stands_under_its_palace():
    assert cb.Board.start("janggi", "capablanca").feen().split()[0].endswith("/5K4/1RNBA1ABNR")


def test_a_user_s_style_keeps_its_name_and_letter(load_style):
    mine = load_style('name = "atomic"\nletter = "T"\ninherits = "chess"')
    assert (
        cb.Board("4k3/8/8/8/8/8/8/4K3 / T/t").styles
        == cb.Board.start("atomic").styles
        == (mine, mine)
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('zones.a.squares = ["i1"]', "zones.a.squares: i1 is off the board"),
        ('zones.a.squares = ["1a"]', "zones.a.squares: expected squares like d4"),
        ('start = "k/K"', "start: make it 8×8"),
        ('start = "8/8/8/8/8/8/8/KK6"', "start: an army has at most one royal piece"),
        ('start = "8/8/8/8/8/8/8/X7"', "start: there is no piece 'X'"),
        ('start = "8/?"', "start: '?' has no place"),
        ('hand = "N"', "hand: these could never be played"),
        ('hand = "n"', "hand: write 'n' as pieces in capitals"),
        ('hand = "K"\nactions.drop = true', "hand: a royal piece is dropped only if"),
        ("actions.must_drop = true", "actions.must_drop: nothing can be dropped"),
        ('pair = ["a", "b"]', "pair: name the two styles"),
        ('castling = "to-file"\ncastling_files = ["c", "i"]', "castling_files: give two files"),
        ("promotion.limits = { X = 1 }", "promotion.limits: there is no piece 'X'"),
        ("promotion.last_anywhere = true", "with own_turn = true"),
        ('endings.goal = { zone = "a", pieces = ["K"] }', "endings.goal.zone: there is no zone"),
        ('army = ["4K3"]\nendings.losing_all.pieces = ["Q"]', "a side starts with no Q"),
        ("endings.bikjang = true", "add actions.pass = true"),
        ("pieces.Q.may_be_taken = true", "only a royal piece has this rule"),
        ('pieces.Q.never_takes = ["X"]', "pieces.Q.never_takes: there is no piece 'X'"),
        ('pieces.Q.moves_within = { a = "W" }', "pieces.Q.moves_within: there is no zone 'a'"),
    ],
)
def test_mistakes(load_style, text, message):
    with pytest.raises(cb.StyleError, match=re.escape(message)):
        load_style(HEAD + text)


def test_the_name_of_a_pair_starts_its_game():
    for board in cb.Board.start("orda"), cb.Board(None, "orda"), cb.Match.start("orda").board:
        assert [style.name for style in board.styles] == ["kingdom", "orda"]


def test_a_match_ends_at_a_goal_and_reopens_on_a_takeback():
    match = cb.Match.start("kingofthehill", position="4k3/8/8/8/8/4K3/8/8 w - - 0 1")
    match.play("Ke4")
    assert cb.Match(match.record).outcome.winner == match.outcome.winner == "first"
    match.undo()
    assert match.outcome is None
