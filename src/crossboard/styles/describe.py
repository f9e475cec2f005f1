"""A style's rules in words, made from its data."""

from collections.abc import Iterator

from crossboard.notation import Piece
from crossboard.styles.pairing import draws_dead_positions
from crossboard.styles.schema import (
    MoveLimit,
    OwnPromotion,
    PieceRule,
    Promotion,
    Repetition,
    Style,
)

_RADIUS = 3
_LOSERS = {
    "repeater": "side that makes it",
    "other": "side that is to move in it",
    "first": "first side",
    "second": "second side",
}
_ROYALS = {
    "each": "Each royal piece can be checked.",
    "last": "A royal piece may be taken while another is left.",
    "duple": "A royal piece may be taken while another is left. It is check if all are attacked.",
}
DEAD_POSITION = "A position in which neither side can ever win is drawn."


def piece_notes(style: Style, rule: PieceRule) -> Iterator[str]:
    """What a piece's Betza does not say."""
    notes = (
        (rule.royal, "royal"),
        (rule.may_be_taken, "is never in check, and loses the game if taken"),
        (any(pattern.legs for pattern, _ in rule.patterns()), "can be blocked on its way"),
        (any(pattern.hops for pattern, _ in rule.patterns()), "hops over exactly one piece"),
        (rule.never_hops, f"never hops over {_names(style, rule.never_hops)}"),
        (rule.never_takes, f"never takes {_names(style, rule.never_takes)}"),
        (rule.may_not_face is True, "may not face its like on an open file"),
        (isinstance(rule.may_not_face, str), "may not face its like on an open file or rank"),
        (rule.first_move, f"may first move as {rule.first_move}, while marked +"),
        (
            rule.first_move_lost_to,
            f"loses that when a {_names(style, rule.first_move_lost_to)} comes in line",
        ),
        (rule.castling_king and style.castling, "castles as the king"),
        (rule.resets_move_limit, "resets the move limit"),
        (rule.promotion != OwnPromotion(), _promotion_words(style.promotion_of(rule))),
        (rule.castles and style.castling, "castles"),
        *((True, f"also moves {moves} in {zone}") for zone, moves in rule.moves_in.items()),
        *((True, f"also moves {moves} within {zone}") for zone, moves in rule.moves_within.items()),
        (rule.stays_in, f"stays in {rule.stays_in}"),
        (rule.double_step == "marked", "steps twice while marked +"),
        (rule.double_step not in (None, "marked"), f"steps twice from {rule.double_step}"),
        (rule.promotes_to, f"promotes to {', '.join(rule.promotes_to)}"),
        (rule.demotes_to, f"is {rule.demotes_to} again when taken"),
        (rule.captures_in_place, f"captures in place as {rule.captures_in_place}"),
        (rule.transforms_to, f"transforms in place to {', '.join(rule.transforms_to)}"),
        (rule.drop_zone, f"is dropped only in {rule.drop_zone}"),
        (rule.drop_may_be_stuck, "may be dropped where it could never move"),
        (rule.file_limit, f"{'one' if rule.file_limit == 1 else rule.file_limit} to a file"),
        (style.endings.points and not rule.royal, f"counts {rule.points}"),
        (not rule.drop_may_mate, "may not mate by a drop"),
    )
    return (words for applies, words in notes if applies)


def style_notes(style: Style) -> Iterator[str]:
    yield from own_notes(style)
    yield from _ending_notes(style)


def own_notes(style: Style) -> Iterator[str]:
    """What holds for its side against any style."""
    promotion = style.promotion
    foreign = style.captures.foreign_becomes
    notes = (
        (style.pair, " against ".join(style.pair or ()) + f" is the game of {style.name}."),
        (
            style.castling == "to-file",
            "The king castles to file {} or {}.".format(*style.castling_files),
        ),
        (promotion_note(style), promotion_note(style)),
        (promotion.last_anywhere, "The last piece of its kind may promote anywhere."),
        (not promotion.may_attack, "A promotion may not attack a piece or give check."),
        *(
            (True, f"No promotion to {style.pieces[key].name} while a side has {limit}.")
            for key, limit in promotion.limits.items()
        ),
        (style.captures.compulsory, "A side that can capture must."),
        (style.captures.explode, "A capture blows up the captor, and all but pawns around it."),
        (style.captures.change_side, f"Captures change sides; another style's become {foreign}."),
        (style.actions.drop, "Pieces in hand may be dropped."),
        (style.actions.drop_capture, "A drop may capture."),
        (style.actions.must_drop, "A side places all its pieces in hand before it moves any."),
        (style.actions.pass_, "A side may pass."),
        (style.actions.drop_promoted, "A piece may be dropped either way up."),
        (not style.actions.drop_may_check, "A drop may not give check."),
        (
            style.actions.gate,
            f"The {_names(style, style.actions.gate)} may enter where a piece first leaves.",
        ),
        (style.royals != "one", _ROYALS.get(style.royals, "")),
        (not style.actions.may_check, "No move may give check."),
        *((True, words) for words in _goal_notes(style)),
        (style.endings.declaration, "An entered king may declare, by the 24- or 27-point rule."),
    )
    return (words for applies, words in notes if applies)


def promotion_note(style: Style) -> str:
    promotion, zone = style.promotion, style.promotion.zone
    if promotion.own_turn:
        return f"Promotion takes a turn, from {zone}: in place, or by the new piece's move."
    return f"Promotion is {_promotion_words(promotion)}." if zone else ""


def _promotion_words(promotion: Promotion) -> str:
    must = "optional" if promotion.optional else "compulsory"
    when = "reaching or leaving" if promotion.on_leaving else "reaching"
    return f"{must} on {when} {promotion.zone}"


def _ending_notes(style: Style) -> Iterator[str]:
    endings, loser = style.endings, style.endings.repetition.loser
    repetition, move_limit = thresholds(endings.repetition), thresholds(endings.move_limit)
    few = endings.counting and endings.counting.from_pieces
    start = f"a side is down to {few} pieces" if few else "no pawn is unpromoted"
    if endings.bikjang:
        yield "When the royal pieces face, the mover parts them, or passes to end the game."
    if endings.two_passes:
        yield "Two passes in a row end the game."
    if points := endings.points:
        yield f"Points decide what would be a draw; the second side gets {points.second_gets:g}."
    notes = (
        (not endings.stalemate_by_count, f"Stalemate is a {endings.stalemate}."),
        (endings.stalemate_by_count, "Stalemate is a win for the side with fewer pieces."),
        (endings.back_and_forth, "Moving a piece away and back twice in a row loses."),
        (draws_dead_positions(style, style), DEAD_POSITION),
        (repetition, f"Repetition: {repetition} occurrences."),
        (loser, f"A repetition loses for the {_LOSERS.get(loser or '')}."),
        (endings.perpetual_check, "Perpetual check loses."),
        (endings.perpetual_chase, "Perpetual chase loses."),
        (move_limit, f"Move limit: {move_limit} quiet plies."),
        (endings.move_limit.on_trust, "A move limit is the event's, and is taken on trust."),
        (endings.counting, f"Once {start}, a count limits the moves left to mate in."),
    )
    yield from (words for applies, words in notes if applies)


def _goal_notes(style: Style) -> Iterator[str]:
    endings = style.endings
    if goal := endings.goal:
        safely = " unattacked" if goal.unattacked else ""
        yield f"A side wins when its {_names(style, goal.pieces)} stands{safely} in {goal.zone}."
        if goal.second_may_equal:
            yield "The second side draws if it arrives on the very next move."
    if rule := endings.losing_all:
        which = f"all but {rule.but} of any" if rule.but else "the last"
        yield f"Losing {which} {_names(style, rule.pieces) or 'piece'} is a {rule.result}."
    if checks := endings.checks:
        yield f"A side wins by giving {checks} check{'' if checks == 1 else 's'}."
    if endings.bare_king:
        yield "Baring the other king wins, unless it bares ours on its next move."


def _names(style: Style, keys: tuple[str, ...]) -> str:
    return " or ".join(style.pieces[key].name for key in keys)


def thresholds(rule: Repetition | MoveLimit) -> str:
    parts = ("claimed at", rule.claim), ("automatic at", rule.automatic)
    return ", ".join(f"{words} {count}" for words, count in parts if count)


def diagram(piece: Piece, rule: PieceRule, faces_down: bool = False) -> str:
    """Where the piece goes on an empty board, seen from its own side or from the other."""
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
    span = range(-_RADIUS, _RADIUS + 1)[:: -1 if faces_down else 1]
    rows = ("".join(f"{names.get((x, y), '.'):>3}" for x in span) for y in reversed(span))
    legend = "* moves or captures, o only moves, x only captures"
    if hops:
        legend += ", ^ by hopping"
    return "\n".join(rows) + f"\n\n  {legend}"
