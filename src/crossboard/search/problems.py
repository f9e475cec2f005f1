"""Mates in so many moves: the shortest, each with the defence that holds out longest."""

from crossboard.kernel.machine import LEGAL
from crossboard.search import units
from crossboard.search.deepening import PrincipalVariation
from crossboard.search.mate import Prover
from crossboard.search.stack import SearchStack


def solutions(
    prover: Prover, stack: SearchStack, moves: list[int], lines: int, most: int
) -> list[PrincipalVariation]:
    """Up to `lines` first moves that mate within `most` moves, the quickest first."""
    found: list[PrincipalVariation] = []
    for length in range(1, min(most, units.MAX_PLY // 2 - 1) + 1):
        for move in list(moves):
            if prover.mates_with(move, length):
                moves = [each for each in moves if each != move]
                plies = 2 * length - 1
                found.append(
                    PrincipalVariation(
                        units.WON - plies, _main_line(prover, stack, move, length), plies
                    )
                )
            if stack.is_stopped or len(found) == lines:
                return found
    return found


def _main_line(prover: Prover, stack: SearchStack, move: int, length: int) -> list[int]:
    """If the search is stopped meanwhile, only as far as it is known."""
    played = [move]
    stack.play(move)
    while length > 1:
        answers = []
        for reply in stack.machine.generate(LEGAL):
            stack.play(reply)
            answers.append((*_quickest(prover, stack, length - 1), reply))
            stack.undo()
        if stack.is_stopped or not answers:
            break
        length, move, reply = max(answers, key=lambda answer: answer[0])
        for each in (reply, move) if length else (reply,):
            stack.play(each)
            played.append(each)
    for _ in played:
        stack.undo()
    return played


def _quickest(prover: Prover, stack: SearchStack, most: int) -> tuple[int, int]:
    """The length of the shortest mate and its first move; zeros if the game is over already."""
    moves = stack.machine.generate(LEGAL)
    for length in range(1, most + 1):
        for move in moves:
            if stack.is_stopped or prover.mates_with(move, length):
                return length, move
    return 0, 0
