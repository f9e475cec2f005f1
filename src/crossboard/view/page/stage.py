"""A board and the pieces of two armies, as the drawings that the pages put together."""

from collections.abc import Mapping

from crossboard.notation.square import file_name
from crossboard.view.page.data import Json
from crossboard.view.scene import Army, Figure, Scene
from crossboard.view.svg.backdrop import check_mark, last_move_mark, tight_backdrop
from crossboard.view.svg.layout import Layout
from crossboard.view.svg.markup import Symbols
from crossboard.view.svg.pieces import PieceSet
from crossboard.view.words import square_name


def stage_data(symbols: Symbols, scene: Scene, figures: Mapping[str, Figure]) -> Json:
    """For any position with the scene's board and armies. Its drawings are added to `symbols`."""
    layouts = [
        [Layout(scene, flipped=flipped, letters=each, trays=False) for each in (False, True)]
        for flipped in (False, True)
    ]
    piece_sets = [
        [
            PieceSet(symbols, scene.armies, flipped=flipped, letters=face > 0, marked=face > 1)
            for face in range(3)
        ]
        for flipped in (False, True)
    ]
    return {
        "files": [file_name(file) for file in range(scene.width)],
        "ranks": scene.height,
        "backdrops": [[symbols.link(tight_backdrop(symbols, e)) for e in pair] for pair in layouts],
        "lastMove": symbols.link(last_move_mark(layouts[0][0])),
        "check": symbols.link(check_mark(layouts[0][0])),
        "armies": [_army(army) for army in scene.armies],
        "figures": {
            token: {
                "name": figure.name,
                "side": figure.side,
                "links": [[pieces.link(figure) for pieces in each] for each in piece_sets],
                "ways": [way[:3] for way in (*figure.ways, *figure.rare_ways)],
            }
            for token, figure in figures.items()
        },
    }


def _army(army: Army) -> Json:
    return {
        "style": army.style,
        "drops": army.drops,
        "checksToWin": army.checks_to_win,
        "checkToken": army.check_token,
        "goal": [square_name(point) for point in sorted(army.goal)],
    }
