"""The rules that two styles make together. docs/rules.md gives the rulings."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from crossboard.notation import Piece
from crossboard.styles.schema import Counting, MoveLimit, PieceRule, Repetition, Style


class Pairing(Struct, frozen=True, eq=False):
    styles: tuple[Style, Style]
    repetition: Repetition
    move_limit: MoveLimit
    counting: Counting | None
    insufficient: Literal["minor-pieces", "bare"] | None

    def style_of(self, piece: Piece) -> Style:
        """The style by which a piece moves."""
        return self.styles[(piece.side == "second") != piece.foreign]

    def rule_of(self, piece: Piece) -> PieceRule:
        style = self.style_of(piece)
        return style.pieces[style.key_of(piece) or piece.letter]


@lru_cache(maxsize=256)
def pair(first: Style, second: Style) -> Pairing:
    ours, theirs = first.endings, second.endings
    return Pairing(
        (first, second),
        Repetition(
            *_thresholds(ours.repetition, theirs.repetition),
            play_may_go_on=ours.repetition.play_may_go_on and theirs.repetition.play_may_go_on,
        ),
        MoveLimit(
            *_thresholds(ours.move_limit, theirs.move_limit),
            on_trust=ours.move_limit.on_trust and theirs.move_limit.on_trust,
        ),
        ours.counting if ours.counting == theirs.counting else None,
        _insufficient(first, second),
    )


def _thresholds(*rules: Repetition | MoveLimit) -> tuple[int | None, int | None]:
    """The larger claim and the larger automatic threshold, where both styles have one."""
    claims = [rule.claim or rule.automatic or 0 for rule in rules]
    automatics = [rule.automatic or 0 for rule in rules]
    return max(claims) if all(claims) else None, max(automatics) if all(automatics) else None


def _insufficient(first: Style, second: Style) -> Literal["minor-pieces", "bare"] | None:
    rules = {first.endings.insufficient, second.endings.insufficient}
    if rules == {"minor-pieces"}:
        return "minor-pieces"
    if None in rules or (first is second and rules == {"bare-kings-if-mixed"}):
        return None
    # A king can stalemate a general, which then loses.
    return "bare" if "bare-generals" not in rules or len(rules) == 1 else None


def action_kinds(style: Style, borrowed: Style | None = None) -> set[str]:
    """The kinds of action that a style has, with those of the pieces that it borrows, and
    "promotion" if any piece promotes."""
    pieces = [rule for each in filter(None, (style, borrowed)) for rule in each.pieces.values()]
    passing = any(pattern.en_passant for rule in pieces for pattern, _ in rule.patterns())
    has = {
        "special": passing or style.castling or (borrowed and borrowed.castling),
        "static-capture": any(rule.captures_in_place for rule in pieces),
        "drop": style.actions.drop,
        "drop-capture": style.actions.drop_capture,
        "transform": any(rule.transforms_to for rule in pieces),
        "pass": style.actions.pass_,
        "promotion": any(rule.promotes_to for rule in pieces),
    }
    return {"move", "capture", *filter(has.get, has)}
