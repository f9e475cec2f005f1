"""Putting evaluations, glyphs and better lines into a game, beside what it has."""

from collections import Counter

from msgspec import Struct, field

from crossboard.analysis.judgement import Evaluation, Fault, judge
from crossboard.api.game import Game
from crossboard.notation import SIDES, Action, Side
from crossboard.record.lines import Line, Node

_LONGEST_VARIATION = 10
_VERDICT_GLYPHS = range(1, 7)  # !, ?, !!, ??, !? and ?!
_MATE_IN_CSA = 30_000


class Mark(Struct, frozen=True):
    """A faulty move. `move` and `best` are in the mover's own notation."""

    ply: int
    side: Side
    move: str
    best: str
    fault: Fault
    before: Evaluation
    after: Evaluation


class Player(Struct):
    name: str
    moves: int = 0
    judged: int = 0
    """The moves whose loss is known."""
    points_lost: int = 0
    faults: Counter[Fault] = field(default_factory=Counter)

    def add(self, other: "Player") -> None:
        self.moves += other.moves
        self.judged += other.judged
        self.points_lost += other.points_lost
        self.faults.update(other.faults)

    def average_loss(self) -> int | None:
        return round(self.points_lost / self.judged) if self.judged else None


class Summary(Struct, frozen=True):
    players: dict[Side, Player]
    marks: list[Mark]
    last: Evaluation
    line: list[str]
    """The best play from the last position."""


def annotate(game: Game, evaluations: list[Evaluation], to: str) -> Summary:
    """There is an evaluation for the start, and for each played move. `to` is the format that the
    game is to be written in."""
    tree, board, marks = game.tree(), game.board(0), []
    players = {side: Player(game.player(side).get("name") or side.capitalize()) for side in SIDES}
    if len(evaluations) == 1:
        _add_evaluation(tree.comments, evaluations[0], to)
    for node, before, after in zip(tree, evaluations, evaluations[1:], strict=False):
        played, player = board._base.resolve(node.action), players[board.turn]
        lost, fault = judge(before, played, after, board.styles)
        player.add(
            Player("", 1, int(lost is not None), lost or 0, Counter([fault] if fault else []))
        )
        _add_evaluation(node.comments, after, to)
        if fault:
            names = board.name_move(played), board.name_move(before.moves[0])
            marks.append(Mark(board.ply + 1, board.turn, *names, fault, before, after))
            _add_fault(node, marks[-1], to)
        board.push(played)
    game.set_tree(tree)
    line = []
    for action in evaluations[-1].moves[:_LONGEST_VARIATION]:
        line.append(board.name_move(action))
        board.push(action)
    return Summary(players, marks, evaluations[-1], line)


def _add_evaluation(comments: list[str], evaluation: Evaluation, to: str) -> None:
    """It goes first, since readers take the first that they find."""
    if evaluation.points is not None or evaluation.mate:
        comment = _comment(evaluation, to)
        if comment not in " ".join(comments):
            comments.insert(0, comment)


def _comment(evaluation: Evaluation, to: str) -> str:
    points, mate = evaluation.points or 0, evaluation.mate
    if to not in ("kif", "ki2", "csa"):
        return f"[%eval #{mate}]" if mate else f"[%eval {points / 100:.2f}]"
    # The writers put the first star before these.
    if to == "csa":
        return f"* {(_MATE_IN_CSA if mate > 0 else -_MATE_IN_CSA) if mate else points}"
    value = str(points)
    if mate:
        plies = 2 * abs(mate) - ((mate > 0) == (evaluation.turn == "first"))
        value = f"{'+' if mate > 0 else '-'}詰 {plies}"
    return f"*解析 0 深さ {evaluation.depth} 評価値 {value}"


def _add_fault(node: Node, mark: Mark, to: str) -> None:
    """An annotator's own verdict on the move stands, as does their line for the better one."""
    words = f"{mark.fault.name.capitalize()}. {mark.best} was best."
    if words not in " ".join(node.comments):
        node.comments.append(words)
    holds_glyphs = to in ("pcn", "jsonl", "pcn-plies", "pgn")
    if holds_glyphs and not any(glyph in _VERDICT_GLYPHS for glyph in node.glyphs):
        node.glyphs.append(mark.fault.glyph)
    better = mark.before.moves[:_LONGEST_VARIATION]
    known = (Action.parse(line[0].action) for line in node.variations if line.nodes)
    if to != "csa" and better[0] not in known:
        node.variations.append(Line([Node(str(action)) for action in better]))
