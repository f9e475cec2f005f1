"""Perft from a data file, on the kernel as it is installed and on the interpreted one."""

import json
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from games import BUILT_IN, FIVE, random_game

import crossboard as cb


def read_cases():
    for line in Path(__file__).with_name("perft.txt").read_text().splitlines():
        if not line.startswith("#"):
            styles, position, counts = map(str.strip, line.split(";"))
            pairs = (tuple(map(int, each.split("="))) for each in counts.split())
            yield styles.split(), position, dict(pairs)


CASES = list(read_cases())

SAMPLE = """
import json, sys
import crossboard as cb
from crossboard.kernel.native import COMPILED

answers = []
for text in json.load(sys.stdin):
    game = cb.loads(text)
    report = cb.check(game)
    answers.append([report.valid, report.position, report.clocks, game.board().perft(2)])
    answers[-1].append(game.board().key())
print(json.dumps([COMPILED, answers]))
"""


@pytest.mark.parametrize(("styles", "position", "counts"), CASES, ids=[str(c[0]) for c in CASES])
def test_perft(styles, position, counts):
    board = cb.Board(position, *styles) if position else cb.Board.start(*styles)
    assert {depth: board.perft(depth) for depth in counts} == counts


def test_the_file_has_every_pair():
    assert {tuple(styles) for styles, _, _ in CASES} >= set(product(FIVE, FIVE))


def test_the_limits_of_depth():
    assert cb.Board.start().perft(0) == 1
    with pytest.raises(ValueError, match="negative"):
        cb.Board.start().perft(-1)
    with pytest.raises(cb.TooLargeError):
        cb.Board.start().perft(101)


def test_the_interpreted_kernel_gives_the_same_answers(tmp_path):
    compiled = shutil.ignore_patterns("*.so", "*.pyd", "*.c")
    shutil.copytree(Path(cb.__file__).parent, tmp_path / "crossboard", ignore=compiled)
    pairs = [*zip(FIVE, FIVE[::-1], strict=True), *zip(BUILT_IN)]
    games = [random_game(*pair, plies=80, timed=True) for pair in pairs]
    for game in games:
        game.sides["first"]["periods"] = [{"time": 50, "inc": 0.5}, {"time": 200, "moves": 7}]

    def run(folder):
        texts = json.dumps(list(map(cb.dumps, games)))
        command = [sys.executable, "-c", SAMPLE]
        return json.loads(subprocess.check_output(command, input=texts, text=True, cwd=folder))

    is_compiled, answers = run(tmp_path)
    assert not is_compiled
    assert all(valid for valid, *_ in answers)
    assert answers == run(None)[1]
