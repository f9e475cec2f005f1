"""The word that a variation ends with: one of shōgi's, or a result and its cause, as in
"0-1 resignation"."""

from typing import TYPE_CHECKING, Any

from crossboard.formats import building
from crossboard.kernel.tree import Tree
from crossboard.notation import Status
from crossboard.notation.side import Winner
from crossboard.notation.status import SPELLINGS
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard

if TYPE_CHECKING:
    from crossboard.formats.shogi.endings import Claim

RESULT = "result"
"""The key of `extra` under which a line that was once the main one keeps all of its result."""
REMARKS = "remarks"
"""The key of `extra`, and of `meta`, for a file's lines that are neither moves nor comments."""
FOOTER = "footer"
"""The key of `meta` for the lines after a PGN's result."""
ENDING_SECONDS = "ending_seconds"
"""The key of `extra`, and of `meta`, for the time that a line's ending took, as for resigning."""
RESULTS: dict[Winner | None, str] = {"first": "1-0", "second": "0-1", "none": "1/2-1/2", None: "*"}
_WINNERS = {text: winner for winner, text in RESULTS.items()}


def word_for(record: Record) -> str | None:
    """How its main line ends."""
    word = record.facts.get("ending")
    if isinstance(word, str) and "pgn_tags" not in record.facts and claim_of(word):
        return word
    if record.winner is None and record.status in (None, Status.IN_PROGRESS):
        return None
    return f"{RESULTS[record.winner]} {record.status or ''}".strip()


def parse(word: str) -> tuple[Status | None, Winner | None] | None:
    """None for a word of shōgi's."""
    result, _, cause = word.partition(" ")
    if result not in _WINNERS or (cause and cause not in SPELLINGS):
        return None
    return SPELLINGS.get(cause), _WINNERS[result]


def claim_of(word: str) -> "Claim | None":
    """The word as shōgi's formats would have it."""
    from crossboard.formats.shogi import endings

    if not (stated := parse(word)):
        return endings.claim_of(word)
    status, winner = stated
    plain = endings.DRAW if winner == "none" else endings.WIN
    ending = next(iter(endings.giving(status) if status else ()), plain)
    return endings.Claim(word, ending, None if winner == "none" else winner)


def settle(record: Record, board: BaseBoard, word: str) -> None:
    """Give the record the result that a word says, as far as the board bears it out."""
    from crossboard.formats.shogi import endings

    problems = record.problems
    if stated := parse(word):
        building.set_result(record, board, *stated, word)
    else:
        endings.settle(record, board, claim_of(word), 27)
        record.facts["ending"] = word
    record.problems = problems


def take_extra(tree: Tree, node: int, key: str) -> Any:
    """Remove one key from a node's `extra`, and give its value or None."""
    extra = dict(tree.extra.pop(node, {}))
    value = extra.pop(key, None)
    if extra:
        tree.extra[node] = extra
    return value


def add_remark(record: Record, tree: Tree, node: int, text: str) -> None:
    """After a node's move. Those before the first move are the record's own."""
    holder = record._facts if not node else tree.extra.setdefault(node, {})
    holder.setdefault(REMARKS, []).append(text)


def texts_under(holder: dict[str, Any], key: str) -> list[str]:
    """Anything but a list of texts there is somebody's custom value."""
    texts = holder.get(key)
    return texts if isinstance(texts, list) and all(isinstance(t, str) for t in texts) else []
