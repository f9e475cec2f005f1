"""One position as SVG."""

from crossboard.view import words
from crossboard.view.scene import Point, Scene
from crossboard.view.svg import trays
from crossboard.view.svg.backdrop import backdrop, check_mark, last_move_mark
from crossboard.view.svg.layout import Layout
from crossboard.view.svg.markup import Symbols, element, escape, placed
from crossboard.view.svg.pieces import PieceSet


def draw(
    scene: Scene,
    *,
    flipped: bool = False,
    letters: bool = False,
    coordinates: bool = True,
    size: int | None = None,
) -> str:
    """Draw a position, `size` pixels wide. `flipped` puts the second side at the bottom."""
    layout = Layout(scene, flipped=flipped, coordinates=coordinates)
    width, height = layout.pixels(size)
    symbols = Symbols()
    piece_set = PieceSet(symbols, scene.armies, flipped=flipped, letters=letters)

    def on_square(link: str, point: Point, kind: str) -> str:
        transform = placed(*layout.centre(point))
        square = words.square_name(point)
        return element("use", class_=kind, href=link, transform=transform, data_square=square)

    layers = [backdrop(symbols, layout)]
    for point in dict.fromkeys(scene.last_move):
        layers.append(on_square(symbols.link(last_move_mark(layout)), point, "cb-last-move"))
    if scene.check is not None:
        layers.append(on_square(symbols.link(check_mark(layout)), scene.check, "cb-check"))
    for point, figure in sorted(scene.pieces.items()):
        layers.append(on_square(piece_set.link(figure), point, "cb-piece"))
    if layout.has_trays:
        layers += [_tray(symbols, layout, piece_set, scene, side) for side in (0, 1)]

    title = element("title", escape(words.title(scene)))
    description = element("desc", escape(words.description(scene)))
    return element(
        "svg",
        "\n".join(["", title, description, symbols.definitions(), *layers, ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {layout.width} {layout.height}",
        width=width,
        height=height,
        role="img",
    )


def _tray(symbols: Symbols, layout: Layout, piece_set: PieceSet, scene: Scene, side: int) -> str:
    content = trays.empty_tray(symbols, layout, side)
    if scene.turn == side:
        content += trays.turn_mark(layout)
    for slot in trays.slots(symbols, layout, side, scene.hands[side]):
        piece = element("use", href=piece_set.link(slot.figure), opacity=slot.opacity)
        content += element("g", piece + slot.badge, class_="cb-held", transform=slot.transform)
    return element("g", content, transform=trays.tray_transform(layout, side))
