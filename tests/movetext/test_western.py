from random import Random

import pytest

import crossboard as cb

GOLDS = "4k4/9/9/3S5/9/9/9/9/3GKG3 b P 1"


@pytest.mark.parametrize("text", ["P-76", "P7g-7f", "P-7f", "P77-76", "p76", "☗P-76", "P(77)-76!"])
def test_each_spelling_is_read(text):
    assert str(cb.Board.start("shogi").parse_move(text)) == "c3-c4"


@pytest.mark.parametrize(
    ("name", "action"),
    [
        ("G69-58", "d1-e2"),
        ("G-78", "d1-c2"),
        ("S-63+", "d6-d7=+S"),
        ("S-63=", "d6-d7"),
        ("P*55", "P*e5"),
    ],
)
def test_only_what_is_needed_is_written(name, action):
    board = cb.Board(GOLDS)
    assert board.name_move(action, "western") == name
    assert str(board.parse_move(name)) == action


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("G-58", cb.AmbiguousMoveError),
        ("G59-58", cb.IllegalMoveError),
        ("G-78+", cb.IllegalMoveError),
        ("Q-55", cb.NotationError),
    ],
)
def test_a_wrong_move_is_refused(text, error):
    with pytest.raises(error):
        cb.Board(GOLDS).parse_move(text)


@pytest.mark.parametrize("pair", ["shogi", "ogi", "minishogi", "shogi/xiangqi"])
def test_every_move_reads_back(pair):
    board, chance = cb.Board.start(pair), Random(1)
    while board.ply < 120 and not board.outcome():
        moves = board.legal_moves()
        for move in moves if board.turn == "first" else ():
            assert board.parse_move(board.name_move(move, "western")) == move
        board.push(chance.choice(moves))


@pytest.mark.parametrize(
    "text",
    [
        "1. P-76 P-34 2. Bx22+ Sx22 3. B*45",
        "1.P7g-7f 2.P3c-3d 3.B8hx2b+ 4.Sx 5.B'4e",
        '[Variant "Shogi"]\n\n1. P-76 P-34 2. Bx22+ Sx22 3. B*45 *',
    ],
)
def test_a_game_score_is_read(text):
    game = cb.loads(text)
    assert [move for move, _ in game.moves] == ["c3-c4", "g7-g6", "b2+h8=+B", "g9+h8", "B*f5"]
    assert cb.check(game).valid


def test_the_terminals_labels_agree_with_its_moves(cli, tmp_path):
    (path := tmp_path / "a.pgn").write_text('[Variant "Shogi v Xiangqi"]\n\n1. P-77 h8-e8 *')
    lines = cli("show", path, "--letters").stdout.splitlines()
    assert "P-77" in "".join(lines)
    assert [line.split()[-1] for line in lines if line.startswith(" 4 ")] == ["7"]
    assert {"".join(line.split()) for line in lines} >= {"123456789", "987654321"}
