"""A batch against boards that are played one by one."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from games import BUILT_IN

import crossboard as cb
from crossboard.rules.endings import reached

PAIRS = [*zip(BUILT_IN), ("chess", "shogi"), ("xiangqi", "makruk"), ("atomic", "janggi")]
PERPETUAL_CHECK = "4k4/9/9/9/9/9/9/9/K4R3 b - 1", "f1-e1 e9-f9 e1-f1 f9-e9"
PERPETUAL_CHASE = "3k5/9/9/c8/9/9/1R7/9/9/4K4 w", "b4-a4 a7-b7 a4-b4 b7-a7"
REPETITION = None, "Nf3 Nf6 Ng1 Ng8"


@pytest.mark.parametrize("pair", PAIRS, ids="-".join)
def test_it_plays_as_boards_do(pair):
    view, claim = divmod(PAIRS.index(pair) % 4, 2)
    batch = cb.BoardBatch(2, *pair, mover_view=view, claim=claim, max_plies=380, seed=0)
    encoder, boards = batch.encoder, [cb.Board.start(*pair) for _ in range(2)]
    for step in range(400):
        moves = batch.random_moves()
        planes, masks, rewards, terminated, truncated = batch.step(moves)
        for index, board in enumerate(boards):
            mover = board.turn
            board.push(encoder.move_of(board, moves[index]))
            outcome = reached(board._base) if claim else board.outcome()
            assert terminated[index] == bool(outcome), board
            assert truncated[index] == (not outcome and board.ply == 380)
            winner = outcome.winner if outcome else "none"
            assert rewards[index] == {mover: 1, "none": 0}.get(winner, -1)
            if outcome or truncated[index]:
                assert batch.finished[index].moves == board.moves
                board = boards[index] = cb.Board.start(*pair)
            if step % 7 == 0 or not board.ply:
                assert (planes[index] == encoder.planes(board)).all(), board
                assert (masks[index] == encoder.mask(board)).all(), board


@pytest.mark.parametrize(
    ("style", "line", "claim", "plies", "reward", "words"),
    [
        ("chess", REPETITION, False, 16, 0, "5 times"),
        ("chess", REPETITION, True, 8, 0, "3 times"),
        ("shogi", PERPETUAL_CHECK, False, 12, 1, "perpetual check"),
        ("xiangqi", PERPETUAL_CHASE, True, 8, 1, "perpetual chase"),
        ("chess", ("4k3/8/8/8/8/8/3p4/3NK3 w - -", "Kxd2"), False, 1, 0, "material"),
        ("chess", ("4k3/8/8/8/8/8/8/R3K3 w - - 149 99", "Ra2"), False, 1, 0, "150 plies"),
        ("chess", ("4k3/8/8/8/8/8/8/R3K3 w - - 99 99", "Ra2"), True, 1, 0, "100 plies"),
        ("chess", ("4k3/8/4K3/8/8/8/8/R7 w - -", "Ra8"), False, 1, 1, "checkmated"),
        ("janggi", (None, "..."), False, 2, 1, "both sides have passed"),
    ],
)
def test_each_rule_ends_a_game(style, line, claim, plies, reward, words):
    start, moves = cb.Board(line[0], style), line[1].split()
    batch = cb.BoardBatch(1, style, starts=start, claim=claim)
    for ply in range(plies):
        assert not batch.finished
        number = batch.encoder.number_of(batch.board(0), moves[ply % len(moves)])
        _, _, rewards, terminated, _ = batch.step([number])
    assert (rewards[0], terminated[0]) == (reward, True)
    assert words in batch.finished[0].outcome(claim=claim).reason
    assert batch.board(0) == start


def test_a_seed_fixes_the_starts_and_the_moves():
    def played(seed):
        batch.reset(seed=seed)
        for _ in range(12):
            batch.step(batch.random_moves())
        return [batch.board(index).feen() for index in range(len(batch))]

    batch = cb.BoardBatch(8, "chess960", starts=map(cb.Board.chess960, range(9)), max_plies=8)
    assert played(1) == played(1) != played(2)
    assert len({batch.board(index).root().feen() for index in range(8)}) > 2


def test_random_moves_are_all_the_legal_ones():
    batch = cb.BoardBatch(300, starts=cb.Board(allow_pass=True), seed=0)
    assert set(batch.random_moves()) == set(np.flatnonzero(batch.reset()[1][0]))


def test_it_fills_the_arrays_that_it_is_given():
    batch = cb.BoardBatch(3, "minishogi", seed=0)
    planes = np.full((3, 3, *batch.encoder.shape), 9, np.uint8)
    masks = np.full((3, 3, batch.encoder.move_count), 9, np.int8)
    batch.step(batch.random_moves().astype(np.uint16), planes=planes[1], masks=masks[1])
    assert (planes[1, 2] == batch.encoder.planes(batch.board(2))).all()
    assert (masks[1, 2] == batch.encoder.mask(batch.board(2))).all()
    assert (planes[::2] == 9).all() and (masks[::2] == 9).all()


def test_a_wrong_argument_changes_nothing():
    batch = cb.BoardBatch(2, seed=0)
    (planes, masks), legal = batch.reset(), batch.random_moves()
    frozen = planes.copy()
    frozen.flags.writeable = False
    inside = masks.view(np.uint8).ravel()[: planes.size].reshape(planes.shape)
    for error, words, arguments in [
        (cb.IllegalMoveError, "game 1: move number 0 is not", {"moves": [legal[0], 0]}),
        (cb.IllegalMoveError, "game 0: -1 is no move", {"moves": [-1, legal[1]]}),
        (cb.IllegalMoveError, "is no move", {"moves": legal + 2**32}),
        (ValueError, "shape", {"moves": legal[:1]}),
        (ValueError, "shape", {"moves": [legal]}),
        (TypeError, "float64", {"moves": legal * 1.0}),
        (TypeError, "object", {"moves": None}),
        (TypeError, "NumPy array", {"planes": bytearray(planes.size)}),
        (TypeError, "uint8, got float32", {"planes": planes.astype(np.float32)}),
        (ValueError, "shape", {"masks": masks[:1]}),
        (ValueError, "contiguous", {"planes": planes[::-1]}),
        (ValueError, "contiguous", {"masks": np.asfortranarray(masks)}),
        (ValueError, "read-only", {"planes": frozen}),
        (ValueError, "overlap", {"planes": inside, "masks": masks}),
    ]:
        with pytest.raises(error, match=words):
            batch.step(**{"moves": legal} | arguments)
    assert [batch.board(index).ply for index in range(2)] == [0, 0]


@pytest.mark.parametrize(
    ("error", "words", "arguments"),
    [
        (ValueError, "count", {"count": 0}),
        (TypeError, "count", {"count": "chess"}),
        (ValueError, "max_plies", {"max_plies": 0}),
        (ValueError, "seed", {"seed": -1}),
        (ValueError, "at least one", {"starts": []}),
        (TypeError, "a Board", {"starts": "8/8 w"}),
        (cb.ConversionError, "is of shogi", {"starts": cb.Board.start("shogi")}),
        (cb.SetupError, "material", {"starts": cb.Board("4k3/8/8/8/8/8/8/4K3 w - -")}),
    ],
)
def test_a_batch_that_cannot_be_made(error, words, arguments):
    with pytest.raises(error, match=words):
        cb.BoardBatch(**{"count": 1} | arguments)


def test_threads_that_share_a_batch_play_only_legal_moves():
    def play(_):
        for _ in range(150):
            with suppress(cb.IllegalMoveError):
                batch.step(batch.random_moves())

    batch = cb.BoardBatch(16, "minishogi", max_plies=9)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(play, range(3)))
    for board in map(batch.board, range(16)):
        again = board.root()
        for move in board.moves:
            again.push(move)
        assert again == board
