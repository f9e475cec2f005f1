import json
import random
from pathlib import Path

import cshogi
import pytest

import crossboard as cb
from crossboard.kernel.native import COMPILED
from crossboard.search.opponent import Limit, Opponent

pytestmark = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")

PROBLEMS = list(map(json.loads, Path(__file__).with_name("tsume.jsonl").read_text().splitlines()))
IN_THREE = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1"


def analysed(board, **limit):
    with cb.Engine() as engine:
        return engine.analyse(board, **limit)


def by_checks(board, moves, opponent=None):
    return (opponent or Opponent(1)).search(board._base, Limit(mate=moves, by_checks=True))[0]


def mates_by_checks(board, left):
    """Every line is tried, with nothing remembered."""
    for move in board.legal_moves():
        if board.gives_check(move):
            board.push(move)
            is_mate = True
            for reply in board.legal_moves():
                board.push(reply)
                is_mate = left > 1 and mates_by_checks(board, left - 1)
                board.pop()
                if not is_mate:
                    break
            board.pop()
            if is_mate:
                return True
    return False


@pytest.mark.parametrize("problem", PROBLEMS, ids=range(len(PROBLEMS)))
def test_a_long_mate_is_found_and_played_out(problem):
    board = cb.Board(problem["sfen"])
    attacker, [line] = board.turn, analysed(board, mate=32, nodes=40_000_000)
    assert len(line.moves) == 2 * line.mate - 1
    for move in line.moves:
        board.push(move)
    assert (board.outcome().status, board.outcome().winner) == ("checkmate", attacker)


@pytest.mark.parametrize("game", ["shogi", "minishogi", "crazyhouse", "xiangqi", "chess/shogi"])
def test_short_mates_agree_with_trying_every_line(game):
    """One table serves all the positions, so what is stored for other hands is put to use."""
    chance, opponent, lengths = random.Random(5), Opponent(1), set()
    for _ in range(30):
        board = cb.Board.start(*game.split("/"))
        while not board.outcome() and board.ply < 150:
            if board.ply > 20 and board.ply % 3 == 0:
                shortest = next((n for n in (1, 2, 3) if mates_by_checks(board, n)), None)
                found = by_checks(board, 3, opponent)
                assert (None if found.no_mate else found.mate or 0) == shortest, board
                lengths.add(shortest)
            board.push(chance.choice(board.legal_moves()))
    assert len(lengths) > 2


def test_mates_of_seven_plies_agree_with_cshogi():
    chance, opponent, count = random.Random(6), Opponent(4), 0
    for _ in range(25):
        board = cb.Board.start("shogi")
        while not board.outcome() and board.ply < 200:
            if board.ply > 60 and board.ply % 5 == 0 and not board.is_check():
                is_mate = bool(by_checks(board, 4, opponent).mate)
                peer = cshogi.Board(board.fen())
                # The peer leaves out some moves that decline to promote, so it may find fewer.
                assert is_mate or not (peer.mate_move(7) or peer.mate_move_in_1ply()), board
                assert not is_mate or cshogi.DfPn(depth=15).search(peer), board
                count += is_mate
            board.push(chance.choice(board.legal_moves()))
    assert count > 20


def test_no_mate_is_not_the_same_as_none_found():
    assert analysed(cb.Board("4k4/9/9/9/9/9/9/9/9 b R 1"), mate=10)[0].no_mate
    [hurried] = analysed(cb.Board(PROBLEMS[0]["sfen"]), mate=32, nodes=1000)
    assert (hurried.mate, hurried.no_mate) == (None, False)


def test_go_mate_tells_them_apart(cli):
    def answer(sfen, time):
        said = cli("engine", input=f"usi\nposition sfen {sfen}\ngo mate {time}\n").stdout
        return said.splitlines()[-1]

    assert answer("4k4/9/9/9/9/9/9/9/9 b G 1", 60000) == "checkmate nomate"
    assert answer(PROBLEMS[15]["sfen"], 1) == "checkmate timeout"
    assert len(answer(PROBLEMS[4]["sfen"], 60000).split()) > 10


def test_a_search_that_is_stopped_leaves_nothing_false_behind():
    board, opponent = cb.Board(PROBLEMS[4]["sfen"]), Opponent(4)
    for nodes in range(500, 60_000, 1500):
        [line] = opponent.search(board._base, Limit(nodes=nodes, mate=32, by_checks=True))
        if line.mate:
            end = board.copy()
            for move in line.moves:
                end.push(move)
            assert end.outcome().status == "checkmate"
    assert line.mate


def test_a_tsume_problem_is_solved_without_being_asked():
    board = cb.Board(IN_THREE)
    [line] = analysed(board, depth=1)
    assert (line.mate, str(line.moves[0])) == (2, "i4-e8=+B")
    board.push(line.moves[0])
    assert [each.mate for each in analysed(board, depth=1, lines=2)] == [-1, -1]


def test_a_tsume_problem_with_no_mate_still_gets_only_checks():
    board = cb.Board("4k4/9/9/9/9/9/9/9/R8 b G 1")
    assert all(board.gives_check(each.moves[0]) for each in analysed(board, depth=3, lines=50))


def test_a_side_with_no_king_and_no_drops_is_not_made_to_check():
    board = cb.Board("4k3/8/8/8/8/8/q7/R7 w - - 0 1")
    assert str(analysed(board, depth=3)[0].moves[0]) == "a1+a2"
