"""The words that end a shogi game, and the result that each gives."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from crossboard.formats import building
from crossboard.notation import Side, Status
from crossboard.notation.side import Winner, opponent
from crossboard.record.model import Record
from crossboard.referee.result import shown_on
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.endings.declaration import declaration

SIDE_OF_TITLE: dict[str, Side] = {
    "先手": "first",
    "下手": "first",
    "後手": "second",
    "上手": "second",
}
TITLE = "|".join(SIDE_OF_TITLE)

# Where a format has no word for an ending, we write the nearest that gives the same winner. One of
# these follows it, in a remark that other programs skip, and gives us back the true cause.
PERPETUAL_CHECK, NO_CAUSE = REMARKS = "連続王手", "理由不明"


class Words(NamedTuple):
    """What a file ends with. Any may be empty."""

    word: str = ""
    """In place of a move."""
    summary: str = ""
    remark: str = ""


class Ending(Struct, frozen=True):
    """One way to end. A format that has no word for it has an empty one."""

    kif: str
    csa: str
    summary: str
    """What follows まで…手で. The sides' titles go in place of {winner} and {loser}."""
    status: Status | None = None
    mover: Literal["wins", "loses", "draws"] | None = None
    """What becomes of the side whose turn it is."""
    declares: bool = False

    def winner(self, turn: Side) -> Winner | None:
        if self.mover == "loses":
            return opponent(turn)
        return turn if self.mover == "wins" else "none" if self.mover else None


WIN = Ending("", "", "{winner}の勝ち")
DRAW = Ending("", "HIKIWAKE", "引き分け", None, "draws")
INTERRUPTION = Ending("中断", "CHUDAN", "中断")
RESIGNATION = Ending("投了", "TORYO", WIN.summary, Status.RESIGNATION, "loses")
MATE = Ending("詰み", "TSUMI", "詰み", Status.CHECKMATE, "loses")
TIME_UP = Ending("切れ負け", "TIME_UP", "時間切れにより{winner}の勝ち", Status.TIME_LIMIT, "loses")
FOUL_LOSS = Ending("反則負け", "ILLEGAL_MOVE", "{loser}の反則負け", Status.ILLEGAL_MOVE, "loses")
FOUL_WIN = Ending("反則勝ち", "ILLEGAL_ACTION", "{winner}の反則勝ち", Status.ILLEGAL_MOVE, "wins")
REPETITION = Ending("千日手", "SENNICHITE", "千日手", Status.REPETITION, "draws")
MOVE_LIMIT = Ending("最大手数", "MAX_MOVES", "最大手数", Status.MOVE_LIMIT, "draws")
# KIF says that the declaration won. CSA says only that it was made, and a false one loses.
ENTERED_KING = Ending("入玉勝ち", "", "{winner}の入玉勝ち", None, "wins", declares=True)
DECLARATION = Ending("", "KACHI", "", declares=True)
DISCONNECTION = Ending("", "", WIN.summary, None, "loses")
SEALED = Ending("封じ手", "", "封じ手")
FORFEITS = (
    Ending("不戦勝", "", "{winner}の不戦勝", None, "wins"),
    Ending("不戦敗", "", "{loser}の不戦敗", None, "loses"),
)
# Where several would give a result, a writer takes the first.
ENDINGS = (
    RESIGNATION,
    MATE,
    TIME_UP,
    FOUL_LOSS,
    FOUL_WIN,
    REPETITION,
    MOVE_LIMIT,
    ENTERED_KING,
    DECLARATION,
    WIN,
    DRAW,
    INTERRUPTION,
    SEALED,
    Ending("持将棋", "JISHOGI", "持将棋", None, "draws"),
    *FORFEITS,
    Ending("不詰", "FUZUMI", "不詰"),
    Ending("待った", "MATTA", "待った"),
    Ending("エラー", "ERROR", "エラー"),
)
USI_WORDS = {
    "resign": RESIGNATION,
    "win": DECLARATION,
    "timeout": TIME_UP,
    "rep_draw": REPETITION,
    "draw": DRAW,
    "break": INTERRUPTION,
}
_JAPANESE = {ending.kif: ending for ending in ENDINGS if ending.kif} | {
    "時間切れ": TIME_UP,
    "時間切": TIME_UP,
    "時間切れ負け": TIME_UP,
    "切れ勝ち": TIME_UP,
    "反則手": FOUL_WIN,
    "反則": FOUL_LOSS,
    "宣言勝ち": ENTERED_KING,
    "入玉宣言": ENTERED_KING,
    "入玉宣言勝ち": ENTERED_KING,
    "接続切れ": DISCONNECTION,
    "引き分け": DRAW,
    "引分": DRAW,
    "不詰み": Ending("不詰", "FUZUMI", "不詰"),
    "詰": MATE,
}
_WORDS = {
    **_JAPANESE,
    **USI_WORDS,
    **{ending.csa.lower(): ending for ending in ENDINGS if ending.csa},
    "time-up": TIME_UP,
    "oute_sennichite": FOUL_WIN,
    "disconnect": DISCONNECTION,
    "suspend": INTERRUPTION,
}
_LONGEST = 100


@cache
def giving(status: Status | None) -> tuple[Ending, ...]:
    return tuple(ending for ending in ENDINGS if ending.status == status)


class Claim(Struct, frozen=True):
    """What a file says of a game's end. `winner` is set where it names a side."""

    word: str
    ending: Ending
    winner: Side | None = None


def claim_of_word(word: str) -> Claim | None:
    """A word of any format that stands in place of a move."""
    plain = word.lower().removeprefix("%")
    if plain in ("+illegal_action", "-illegal_action"):
        return Claim(word, FOUL_WIN, "second" if plain[0] == "+" else "first")
    return Claim(word, _WORDS[plain]) if plain in _WORDS else None


def claim_of(word: str, summary: str = "", remark: str = "") -> Claim | None:
    """The summary may name the winner, but the word knows the cause better."""
    said, summed = claim_of_word(word) or _claim_of_summary(word), _claim_of_summary(summary)
    if remark == NO_CAUSE and summed and summed.winner:
        return summed
    if remark:
        return with_remark(claim_of(word, summary), remark)
    if said and summed and said.ending.mover in ("wins", "loses"):
        return Claim(word, said.ending, summed.winner or said.winner)
    if said and summed and summed.winner and not said.ending.mover:
        return summed
    return said or summed


def with_remark(claim: Claim | None, remark: str) -> Claim | None:
    """The very same claim, if the remark does not bear on it."""
    status = claim.ending.status if claim else None
    if claim and remark == PERPETUAL_CHECK and status == Status.ILLEGAL_MOVE:
        return replace(claim, ending=replace(claim.ending, status=Status.REPETITION))
    if claim and remark == NO_CAUSE and status in (Status.RESIGNATION, Status.ILLEGAL_MOVE):
        return replace(claim, ending=replace(claim.ending, status=None))
    return claim


def claim_of_comments(comments: list[str]) -> Claim | None:
    """81Dojo says how a game ended in a comment on its last move, such as 時間切れにて終局."""
    causes = (each.strip().removesuffix("にて終局") for each in comments if "にて終局" in each)
    return next(filter(None, map(claim_of_word, causes)), None)


def _claim_of_summary(summary: str) -> Claim | None:
    return _read_summary(summary) if 0 < len(summary) <= _LONGEST else None


@lru_cache(maxsize=256)
def _read_summary(summary: str) -> Claim | None:
    winner = None
    if named := re.search(f"({TITLE})[^勝負敗投切反]*(?:(?:反則|切れ)?(勝)|[負敗投切反])", summary):
        side = SIDE_OF_TITLE[named[1]]
        winner = side if named[2] else opponent(side)
    ending = next((ending for word, ending in _JAPANESE.items() if word in summary), None)
    if winner and (ending is None or ending is INTERRUPTION):
        ending = WIN
    return Claim(summary, ending, winner) if ending else None


def settle(record: Record, board: BaseBoard, claim: Claim | None, rule: int) -> Outcome | None:
    """As `building.set_result`. `rule` is the number of points by which a declaration is judged."""
    if claim is None:
        return building.set_result(record, board, None, None, "")
    ending, shown = claim.ending, shown_on(board)
    status, winner = ending.status, claim.winner or ending.winner(board.turn)
    if ending.declares:
        record._facts["declaration"] = rule
        winner = winner or _declared_winner(board, rule)
    elif ending is DRAW and _declared_winner(board, 24) == "none":
        record._facts["declaration"] = 24
    elif ending is REPETITION and shown and shown.status == status:
        winner = shown.winner
    elif ending is RESIGNATION and shown and shown.winner == winner and not board.has_move():
        status = None  # A mated player resigns, as a matter of form.
    return building.set_result(record, board, status, winner, claim.word)


def _declared_winner(board: BaseBoard, rule: int) -> Winner | None:
    outcome = declaration(board, rule)
    return outcome.winner if outcome else None
