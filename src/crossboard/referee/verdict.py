"""What a reader found when it played a game, kept so that the referee need not play it again."""

from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome


class CachedVerdict:
    """Every move of the tree is legal, and the main line leads to `position` and `outcome`."""

    def __init__(self, premises: tuple[object, ...], position: str, outcome: Outcome) -> None:
        self.premises, self.position, self.outcome = premises, position, outcome


def _premises(record: Record, styles: object) -> tuple[object, ...]:
    """All that the verdict rests on besides the moves. Unread headers add none of these facts."""
    facts = record._facts if type(record._facts) is dict else dict(dict.items(record._facts))
    counters = facts.get("halfmove_clock"), facts.get("count_limit")
    rules = facts.get("allow_pass"), facts.get("declaration")
    return record.setup, styles, record.status, record.winner, counters, rules


def remember(record: Record, board: BaseBoard, outcome: Outcome | None) -> None:
    """The board stands after the last move. With no outcome, or where play may have gone on after
    the end, the referee is left to find what there is to warn of."""
    if outcome is not None and not board.machine.may_have_ended_before:
        premises, tree = _premises(record, board.styles), record.game_tree
        tree.verdict = CachedVerdict(premises, board.machine.feen(), outcome)


def recall(record: Record, styles: object) -> CachedVerdict | None:
    tree = record.game_tree
    known: CachedVerdict | None = tree.verdict
    if known is not None and known.premises != _premises(record, styles):
        known = tree.verdict = None
    return known
