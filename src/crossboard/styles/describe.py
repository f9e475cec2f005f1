"""A style's rules in words, made from its data."""

from collections.abc import Iterator

from crossboard.notation import Piece
from crossboard.styles.schema import MoveLimit, PieceRule, Repetition, Style

_RADIUS = 3
_DEAD_MATERIAL = {
    "minor-pieces": "Kings alone, a lone knight, or bishops of one colour draw.",
    "bare-kings": "Two bare kings with nothing to drop draw.",
    "bare-kings-if-mixed": "Against another style, two bare kings with nothing to drop draw.",
    "bare-generals": "Two bare generals draw.",
}


def piece_notes(style: Style, rule: PieceRule) -> Iterator[str]:
    """What a piece's Betza does not say."""
    notes = (
        (rule.royal, "royal"),
        (any(pattern.legs for pattern, _ in rule.patterns()), "can be blocked on its way"),
        (any(pattern.hops for pattern, _ in rule.patterns()), "hops over exactly one piece"),
        (rule.may_not_face, "may not face its like on an open file"),
        (rule.castles and style.castling, "castles"),
        *((True, f"also moves {moves} in {zone}") for zone, moves in rule.moves_in.items()),
        (rule.stays_in, f"stays in {rule.stays_in}"),
        (rule.double_step == "marked", "steps twice while marked +"),
        (rule.double_step not in (None, "marked"), f"steps twice from {rule.double_step}"),
        (rule.promotes_to, f"promotes to {', '.join(rule.promotes_to)}"),
        (rule.demotes_to, f"is {rule.demotes_to} again when taken"),
        (rule.captures_in_place, f"captures in place as {rule.captures_in_place}"),
        (rule.transforms_to, f"transforms in place to {', '.join(rule.transforms_to)}"),
        (rule.drop_zone, f"is dropped only in {rule.drop_zone}"),
        (rule.one_per_file, "one to a file"),
        (not rule.drop_may_mate, "may not mate by a drop"),
    )
    return (words for applies, words in notes if applies)


def style_notes(style: Style) -> Iterator[str]:
    endings, promotion = style.endings, style.promotion
    must = "optional" if promotion.optional else "compulsory"
    when = "reaching or leaving" if promotion.on_leaving else "reaching"
    foreign = style.captures.foreign_becomes
    notes = (
        (promotion.zone, f"Promotion is {must} on {when} {promotion.zone}."),
        (style.captures.change_side, f"Captures change sides; another style's become {foreign}."),
        (style.actions.drop, "Pieces in hand may be dropped."),
        (style.actions.drop_capture, "A drop may capture."),
        (style.actions.pass_, "A side may pass."),
        (True, f"Stalemate is a {endings.stalemate}."),
        (endings.insufficient, _DEAD_MATERIAL.get(endings.insufficient or "", "")),
        (
            _thresholds(endings.repetition),
            f"Repetition: {_thresholds(endings.repetition)} occurrences.",
        ),
        (endings.perpetual_check, "Perpetual check loses."),
        (endings.perpetual_chase, "Perpetual chase loses."),
        (
            _thresholds(endings.move_limit),
            f"Move limit: {_thresholds(endings.move_limit)} quiet plies.",
        ),
        (endings.move_limit.on_trust, "A move limit is the event's, and is taken on trust."),
        (endings.counting, "Once no pawn is unpromoted, a count limits the moves left to mate in."),
        (endings.declaration, "An entered king may declare, by the 24- or 27-point rule."),
    )
    return (words for applies, words in notes if applies)


def _thresholds(rule: Repetition | MoveLimit) -> str:
    parts = ("claimed at", rule.claim), ("automatic at", rule.automatic)
    return ", ".join(f"{words} {count}" for words, count in parts if count)


def diagram(piece: Piece, rule: PieceRule) -> str:
    """Where the piece goes on an empty board, seen from its own side."""
    abilities: dict[tuple[int, int], tuple[bool, bool]] = {}
    hops = {}
    for pattern, zone in rule.patterns():
        for distance in range(1, 1 + pattern.reach * (zone is None)):
            point = pattern.step[0] * distance, pattern.step[1] * distance
            if not pattern.hops:
                moves, captures = abilities.get(point, (False, False))
                abilities[point] = moves or pattern.moves, captures or pattern.captures
            elif distance > 1:
                hops[point] = "^"
    signs = {(True, True): "*", (True, False): "o", (False, True): "x", (False, False): "."}
    names = {point: signs[ability] for point, ability in abilities.items()}
    names |= {point: names.get(point, "") + sign for point, sign in hops.items()}
    names[0, 0] = piece.state + piece.letter
    span = range(-_RADIUS, _RADIUS + 1)
    rows = ("".join(f"{names.get((x, y), '.'):>3}" for x in span) for y in reversed(span))
    legend = "* moves or captures, o only moves, x only captures" + ", ^ by hopping" * bool(hops)
    return "\n".join(rows) + f"\n\n  {legend}"
