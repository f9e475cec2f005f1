"""How two styles meet, in words, made from their data and their pairing."""

from collections.abc import Iterator

from crossboard.styles import registry
from crossboard.styles.describe import DEAD_POSITION, thresholds
from crossboard.styles.pairing import Pairing, pair
from crossboard.styles.schema import Style


def pair_notes(first: Style, second: Style) -> Iterator[str]:
    width, height = map(max, first.board, second.board)
    yield f"{first.title} moves first, on a {width}×{height} board."
    yield "Each side moves by its own rules, and check is any attack by the other's."
    if first.board != second.board:
        yield "Zones, such as where pieces promote, are measured on this board."
    for style, other in (first, second), (second, first):
        yield from _notes_for_a_side(style, other)
    yield from _shared_endings(pair(first, second))


def _notes_for_a_side(style: Style, other: Style) -> Iterator[str]:
    name, captures = style.title, style.captures
    if not (captures.change_side and style.drops):
        yield f"What {style.name} captures is out of the game."
    elif becomes := captures.foreign_becomes:
        piece = style.pieces[becomes].name
        yield f"What {style.name} captures becomes its own {piece}, which it may drop."
    else:
        yield f"{name} may drop what it captures, and that still moves as in {other.name}."
    ours, theirs = (any(rule.may_not_face for rule in s.pieces.values()) for s in (style, other))
    if ours and not theirs and style.royal_key and other.royal_key:
        own, opposing = style.pieces[style.royal_key], other.pieces[other.royal_key]
        yield f"{name}'s {own.name} may face {other.name}'s {opposing.name} on an open file."
    endings = style.endings
    result = {"draw": "it is a draw", "loss": "it loses", "win": "it wins"}[endings.stalemate]
    yield f"If {style.name} is stalemated, {result}."
    fouls = {"check": endings.perpetual_check, "chase": endings.perpetual_chase}
    if forbidden := list(filter(fouls.get, fouls)):
        yield f"{name} loses if it gives perpetual {' or '.join(forbidden)}."


def _shared_endings(pairing: Pairing) -> Iterator[str]:
    repetition, move_limit = thresholds(pairing.repetition), thresholds(pairing.move_limit)
    yield f"Repetition: {repetition} occurrences." if repetition else "No repetition ends the game."
    if pairing.counting:
        yield "The count limits the moves left to mate in."
    elif any(style.endings.counting for style in pairing.styles):
        yield "There is no count."
    yield f"Move limit: {move_limit} quiet plies." if move_limit else "There is no move limit."
    if pairing.draws_dead_positions:
        yield DEAD_POSITION
    own = [style.endings for style in pairing.styles]
    rules = {"bikjang": "Bikjang", "two_passes": "The rule of two passes", "points": "Scoring"}
    for key, words in rules.items():
        if any(getattr(each, key) for each in own):
            yield f"{words} {'applies' if getattr(pairing, key) else 'does not apply'}."


def game_title(first: Style, second: Style) -> str:
    game = registry.game_of(first, second)
    return game.title if game else f"{first.title} v {second.title}"
