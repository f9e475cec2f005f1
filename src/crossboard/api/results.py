"""A result belongs to the line that gave it. The main line's is the game's, and that of any other
waits in the notes of its last move."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from crossboard.api.main_line import set_main_line
from crossboard.errors import CrossboardError, Problem
from crossboard.formats import line_endings
from crossboard.formats.line_endings import ENDING_SECONDS, RESULT
from crossboard.kernel.tree import ROOT, Tree
from crossboard.notation import Status
from crossboard.record.model import Record
from crossboard.record.schema import Pcn, validated
from crossboard.referee import result
from crossboard.referee.start import start_board
from crossboard.rules.board import BaseBoard

_FIELDS = "status", "winner", "draw_offered_by"
_FACTS = "declaration", "ending", ENDING_SECONDS
_TAGS = "Result", "Termination", "TerminationDetails", "ResultText", "PlyCount", "CurrentPosition"


@contextmanager
def following(game: Record, lost: list[str]) -> Iterator[None]:
    """Around an edit of the tree, while the game's views are paused. The result goes with the main
    line's last move, wherever that is then. A line that only grows longer keeps it."""
    tree, held = game.game_tree, _held(game)
    end, extra = tree.end(), tree.extra.get(tree.end(), {})
    marked = extra | {RESULT: held}
    if held and end != ROOT:
        tree.extra[end] = marked
    try:
        yield
    finally:
        if tree.parent(end) < 0 and held:  # Its notes may have gone to a copy of its move.
            end = next((node for node, each in tree.extra.items() if each is marked), end)
        if tree.parent(end) < 0:
            # If its `extra` was only the result, that is named once.
            of_extra = f"extra on ply {tree.ply(end)},"
            lost[:] = [each for each in lost if extra or not each.startswith(of_extra)] + clear(
                game
            )
            _take_up_ending(game)
        elif tree.is_main(end):
            line_endings.take_extra(tree, end, RESULT)
            tree.endings.pop(tree.end(), None)
        else:
            if held and (word := line_endings.word_for(game)):
                _end_with(word, game, end, held)
            clear(game)
            _take_up_ending(game)


def _end_with(word: str, game: Record, node: int, held: dict[str, Any]) -> None:
    """A line needs no copy of the result, if its word gives all of it."""
    tree, said = game.game_tree, Record(game.setup)
    tree.endings[node], seconds = word, held.get(ENDING_SECONDS)
    with suppress(CrossboardError):
        _settle(said, _board_after(game, node), word, seconds)
        if _held(said) == held:
            line_endings.take_extra(tree, node, RESULT)
            if seconds:
                tree.extra[node] = tree.extra.get(node, {}) | {ENDING_SECONDS: seconds}


def _settle(game: Record, board: BaseBoard, word: str, seconds: object) -> None:
    line_endings.settle(game, board, word)
    game.facts.update({ENDING_SECONDS: seconds} if seconds else {})


def _board_after(game: Record, node: int) -> BaseBoard:
    tree, board, actions = game.game_tree, start_board(game), []
    while node:
        actions.append(tree.action(node))
        node = tree.parent(node)
    for action in reversed(actions):
        board.push(action)
    return board


def replace_tree(game: Record, new: Tree, lost: list[str]) -> None:
    """The result stays or goes as it does when only the moves are replaced."""
    tree = game.game_tree
    with following(game, lost):
        set_main_line(tree, new.main_line())
    tree.assign(new)
    if not _held(game):
        _take_up_ending(game)
    tree.endings.pop(tree.end(), None)


def _held(game: Record) -> dict[str, Any]:
    """All that a game says of how it ended, as JSON."""
    facts = game.facts if isinstance(game.facts, dict) else {}
    tags = facts["pgn_tags"] if isinstance(facts.get("pgn_tags"), dict) else {}
    held = {key: str(value) for key in _FIELDS if (value := getattr(game, key))}
    held |= {key: facts[key] for key in _FACTS if key in facts}
    stated = {name: tags[name] for name in _TAGS if name in tags and tags[name] != "*"}
    return held | {"pgn_tags": stated} if stated else held


def _take_up_ending(game: Record) -> None:
    """The main line has a new end, whose ending becomes the game's."""
    tree = game.game_tree
    word, held = (
        tree.endings.pop(tree.end(), None),
        line_endings.take_extra(tree, tree.end(), RESULT),
    )
    seconds = line_endings.take_extra(tree, tree.end(), ENDING_SECONDS)
    with suppress(CrossboardError):
        if isinstance(held, dict):
            fields = validated({"setup": "", **{key: held.get(key) for key in _FIELDS}}, Pcn)
            game.status = Status.parse(fields.status) if fields.status else None
            game.winner, game.draw_offered_by = fields.winner, fields.draw_offered_by
            game.facts.update({key: held[key] for key in _FACTS if key in held})
            if tags := validated(held.get("pgn_tags", {}), dict[str, str]):
                game.facts.setdefault("pgn_tags", {}).update(tags)
        elif word:
            _settle(game, _board_after(game, tree.end()), word, seconds)


def is_denied(game: Record, board: BaseBoard) -> bool:
    """Whether a board at the end of the main line denies the result."""
    doubts: list[Problem] = []
    try:
        result.judge(game, board, result.shown_on(board), doubts)
    except CrossboardError:
        return True
    return bool(doubts)


def clear(game: Record) -> list[str]:
    """With the tags that would bring it back. Gives a phrase for it, if there was one."""
    said = [] if game.status in (None, Status.IN_PROGRESS) else [str(game.status).replace("_", " ")]
    if game.winner:
        said.append("a draw" if game.winner == "none" else f"{game.winner} won")
    game.status = game.winner = game.draw_offered_by = None
    facts = game.facts if isinstance(game.facts, dict) else {}
    for key in _FACTS:
        facts.pop(key, None)
    if isinstance(tags := facts.get("pgn_tags"), dict):
        for name in _TAGS[1:]:
            tags.pop(name, None)
        if "Result" in tags:
            tags["Result"] = "*"
    return [f"the result ({', '.join(said)}), since the main line ends elsewhere"] if said else []
