"""The names that `UCI_Variant` has for games: a style's, a pair's, or Fairy-Stockfish's own."""

from collections.abc import Iterator
from itertools import permutations

from crossboard.styles import registry
from crossboard.styles.schema import Style

Styles = tuple[Style, Style]

_THEIR_NAMES = {"threecheck": "3check", "chess960": "fischerandom"}
_OUR_NAMES = {theirs: ours for ours, theirs in _THEIR_NAMES.items()}
# Any pair is taken, but a list of them all would be too long for a menu.
_LISTED_IN_PAIRS = "chess", "makruk", "ogi", "shogi", "xiangqi"


def styles_named(variant: str, is_shuffled: bool = False) -> Styles:
    names = [_OUR_NAMES.get(name, name) for name in variant.lower().split("/", 1)]
    if len(names) == 2:
        return registry.get_style(names[0]), registry.get_style(names[1])
    twin = is_shuffled and registry.known_name(f"{names[0]}960")
    return registry.game_named(twin or names[0])


def name_of(styles: Styles) -> str:
    game = registry.game_of(*styles)
    return game.name if game else "/".join(style.name for style in styles)


def settings_for(styles: Styles) -> Iterator[tuple[str, bool]]:
    """Each `UCI_Variant` and `UCI_Chess960` that may mean the game, the most usual first."""
    name = name_of(styles)
    plain = name.removesuffix("960")
    is_shuffled = plain != name and styles[0].castling == "onto-rook"
    if is_shuffled:
        yield _THEIR_NAMES.get(plain, plain), True
    for each in dict.fromkeys([_THEIR_NAMES.get(name, name), name]):
        yield each, is_shuffled


def listed() -> list[str]:
    pairs = map("/".join, permutations(_LISTED_IN_PAIRS, 2))
    return [*sorted([*registry.style_names(), *_OUR_NAMES]), *pairs]
