"""How a game or a variation ends, in words and with the players' names."""

from crossboard.formats import line_endings
from crossboard.formats.shogi.endings import Claim, claim_of
from crossboard.notation import SIDES, Side, Status
from crossboard.notation.side import Winner
from crossboard.record.model import Record
from crossboard.referee.report import Report
from crossboard.referee.start import start_of
from crossboard.rules import endings
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome

# Shogi's endings for which PCN has no status, by their words in KIF.
_CAUSES = {
    "中断": "adjourned",
    "封じ手": "adjourned with a sealed move",
    "持将棋": "impasse",
    "入玉勝ち": "declaration",
    "不戦勝": "forfeit",
    "不戦敗": "forfeit",
    "不詰": "no mate",
    "待った": "a move taken back",
    "エラー": "stopped by an error",
}


def result_of(ending: Report | Outcome, record: Record) -> str:
    return _verdict(ending.winner, ending.reason or _status_words(ending.status), record)


def game_result(report: Report, record: Record) -> str:
    """Like `result_of`, with the file's own cause where the referee has none."""
    word = record.facts.get("ending")
    is_open = not report.reason and report.status in (None, Status.IN_PROGRESS)
    claim = claim_of(word) if is_open and isinstance(word, str) else None
    cause = claim and _CAUSES.get(claim.ending.kif)
    return _verdict(report.winner, cause, record) if cause else result_of(report, record)


def variation_result(board: BaseBoard, word: str | None, record: Record) -> str:
    """`board` stands at its end, and `word` is the file's for that, if it has one."""
    if outcome := endings.automatic(board):
        return result_of(outcome, record)
    if not word or not (claim := line_endings.claim_of(word)):
        return word or ""
    return _verdict(claim.winner or claim.ending.winner(board.turn), _cause(claim), record) or word


def with_names(reason: str, record: Record) -> str:
    """The rules call a side "first (chess)"."""
    for side, name in _names(record).items():
        reason = reason.replace(start_of(record).name(side), name)
    return reason


def names_of(record: Record) -> dict[Side, str]:
    """Empty if nobody is named. Beside a name, the other side is White, Sente or the like."""
    given = {side: str(record.player(side).get("name") or "") for side in SIDES}
    if not any(given.values()):
        return {}
    return {
        side: given[side] or (style.side_name(side) if style else side).capitalize()
        for side, style in zip(SIDES, start_of(record).styles, strict=True)
    }


def _names(record: Record) -> dict[Side, str]:
    """None, unless the record has any. Two that are the same are told apart by their sides."""
    names = names_of(record)
    if len(set(names.values())) == 1:
        return {side: f"{name} ({side})" for side, name in names.items()}
    return names


def _verdict(winner: Winner | None, cause: str, record: Record) -> str:
    cause = with_names(cause, record)
    if winner is None:
        return cause
    verdict = "draw" if winner == "none" else f"{_names(record).get(winner, winner)} wins"
    return f"{verdict}: {cause}" if cause else verdict


def _cause(claim: Claim) -> str:
    return _CAUSES.get(claim.ending.kif) or _status_words(claim.ending.status)


def _status_words(status: Status | None) -> str:
    return (status or "").replace("_", " ")
