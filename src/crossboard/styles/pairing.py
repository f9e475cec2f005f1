"""The rules that two styles make together. docs/rules.md gives the rulings."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from crossboard.notation import Piece, Side
from crossboard.notation.side import opponent
from crossboard.styles.schema import (
    Counting,
    MoveLimit,
    PieceRule,
    Points,
    Repetition,
    Style,
    is_a_pair,
)


class Pairing(Struct, frozen=True, eq=False):
    styles: tuple[Style, Style]
    repetition: Repetition
    move_limit: MoveLimit
    counting: Counting | None
    draws_dead_positions: bool
    points: Points | None
    bikjang: bool
    two_passes: bool
    second_may_equal: bool

    @property
    def passes_with_royal(self) -> bool:
        """Whether a pass is written as in janggi, as the royal piece's move to its own square."""
        return self.bikjang or self.two_passes

    def name(self, side: Side) -> str:
        """A side as messages name it."""
        return f"{side} ({self.styles[side == 'second'].name})"

    def style_of(self, piece: Piece) -> Style:
        """The style by which a piece moves."""
        return self.styles[(piece.side == "second") != piece.foreign]

    def rule_of(self, piece: Piece) -> PieceRule:
        style = self.style_of(piece)
        return style.pieces[style.key_of(piece) or piece.letter]

    def as_held(self, piece: Piece) -> Piece:
        """What a piece becomes in the hand of the side that captures it."""
        rule, captor = self.rule_of(piece), self.styles[piece.side == "first"]
        demoted = changed_to(piece, rule.demotes_to or piece.letter)
        if self.rule_of(demoted).royal:  # without its ^, it would count as a check given
            return replace(demoted, royal=demoted.royal or bool(captor.endings.checks))
        if not captor.captures.change_side:
            return demoted
        is_alike = is_a_pair(*self.styles) and demoted.letter in captor.pieces
        if is_alike or captor is self.style_of(piece):
            return Piece(demoted.letter, opponent(piece.side))
        return Piece(captor.captures.foreign_becomes or piece.letter, opponent(piece.side))


def changed_to(piece: Piece, key: str) -> Piece:
    """Another piece of the same style, with the same side and suffixes."""
    return replace(piece, letter=key[-1], state=key[:-1])


@lru_cache(maxsize=256)
def pair(first: Style, second: Style) -> Pairing:
    ours, theirs = first.endings, second.endings
    return Pairing(
        (first, second),
        Repetition(
            *_thresholds(ours.repetition, theirs.repetition),
            play_may_go_on=ours.repetition.play_may_go_on and theirs.repetition.play_may_go_on,
            loser=ours.repetition.loser
            if ours.repetition.loser == theirs.repetition.loser
            else None,
        ),
        MoveLimit(
            *_thresholds(ours.move_limit, theirs.move_limit),
            on_trust=ours.move_limit.on_trust and theirs.move_limit.on_trust,
        ),
        ours.counting if ours.counting == theirs.counting else None,
        draws_dead_positions(first, second) and draws_dead_positions(second, first),
        ours.points if ours.points == theirs.points else None,
        ours.bikjang and theirs.bikjang,
        ours.two_passes and theirs.two_passes,
        all(each.goal and each.goal.second_may_equal for each in (ours, theirs)),
    )


def _thresholds(*rules: Repetition | MoveLimit) -> tuple[int | None, int | None]:
    """The larger claim and the larger automatic threshold, where both styles have one."""
    claims = [rule.claim or rule.automatic or 0 for rule in rules]
    automatics = [rule.automatic or 0 for rule in rules]
    return max(claims) if all(claims) else None, max(automatics) if all(automatics) else None


def draws_dead_positions(style: Style, other: Style) -> bool:
    """A style may inherit the rule, and yet have a way to win with its royal piece alone."""
    endings, rules = style.endings, style.pieces.values()
    if endings.goal or endings.points or any(rule.may_be_taken for rule in rules):
        return False
    return endings.insufficient not in (None, "bare-kings-if-mixed" if style is other else None)


def action_kinds(style: Style, borrowed: Style | None = None) -> set[str]:
    """The kinds of action that a style has, with those of the pieces that it borrows, and
    "promotion" if any piece promotes."""
    pieces = [rule for each in filter(None, (style, borrowed)) for rule in each.pieces.values()]
    passing = any(pattern.en_passant for rule in pieces for pattern, _ in rule.patterns())
    has = {
        "special": passing
        or style.castling
        or style.actions.gate
        or (borrowed and borrowed.castling),
        "static-capture": any(rule.captures_in_place for rule in pieces),
        "drop": style.actions.drop,
        "drop-capture": style.actions.drop_capture,
        "transform": any(rule.transforms_to for rule in pieces)
        or any(each and each.promotion.own_turn for each in (style, borrowed)),
        "pass": style.actions.pass_,
        "promotion": style.actions.gate or any(rule.promotes_to for rule in pieces),
    }
    return {"move", "capture", *filter(has.get, has)}
