"""The arrows and marked squares that a user asks for, or that a game's comments do."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from crossboard.errors import NotationError, quote
from crossboard.notation import Action, Square
from crossboard.record import commands
from crossboard.record.commands import COLOURS, Arrow
from crossboard.view.scene import Mark, Scene

Shapes = str | Iterable[str | Square | Action | Sequence[str | Square | Action]]
"""As [%cal] and [%csl] list them, or one by one: "Re2e4", an action, ("e2", "e4", "red")."""


def with_comments(scene: Scene, comments: Sequence[str]) -> Scene:
    """A comment is another program's work, so what is off the board is passed over."""
    shapes = [shape for shape in commands.shapes(comments) if not _off_board(scene, shape)]
    return _with(scene, shapes) if shapes else scene


def with_marks(scene: Scene, arrows: Shapes | None, squares: Shapes | None) -> Scene:
    shapes = [*read_shapes(arrows, is_arrow=True), *read_shapes(squares, is_arrow=False)]
    for shape in shapes:
        if square := _off_board(scene, shape):
            size = f"{scene.width}×{scene.height}"
            raise NotationError(f"{square} is off the {size} board", "off-board")
    return _with(scene, shapes)


def _with(scene: Scene, shapes: list[Arrow]) -> Scene:
    added = (Mark((a.file, a.rank), (b.file, b.rank), colour) for a, b, colour in shapes)
    # The last colour given to a place holds, and arrows go over squares.
    marks = {(mark.origin, mark.target): mark for mark in (*scene.marks, *added)}
    return replace(scene, marks=sorted(marks.values(), key=lambda mark: mark.origin != mark.target))


def _off_board(scene: Scene, shape: Arrow) -> Square | None:
    ends = shape.origin, shape.target
    return next((at for at in ends if at.file >= scene.width or at.rank >= scene.height), None)


def read_shapes(given: Shapes | None, is_arrow: bool | None = None) -> Iterator[Arrow]:
    """Unless `is_arrow` says which they must be, they may be arrows or marked squares."""
    if given is None:
        return
    if isinstance(given, str):
        given = commands.entries(given)
    for each in given if isinstance(given, Iterable) else [given]:
        shape = commands.parse_shape(_spelt(each))
        # A drop has only the one square, which is marked.
        is_drop = isinstance(each, Action) and each.origin is None
        if shape is None or is_arrow not in (None, shape.origin != shape.target or is_drop):
            kind, example = (
                ("a square to mark", "e4") if is_arrow is False else ("an arrow", "e2e4")
            )
            raise NotationError(
                f"{quote(str(each))} is not {kind}: write {example}, or R{example} for red; "
                f"the colours are {', '.join(f'{k} ({name})' for k, name in COLOURS.items())}"
            )
        yield shape


def _spelt(given: object) -> str:
    if isinstance(given, Action):
        return f"{given.origin or ''}{given.target or ''}"
    if not isinstance(given, tuple | list):
        return str(given)
    letters = {name: letter for letter, name in COLOURS.items()}
    parts = [_spelt(part) for part in given]
    colour = letters[parts.pop()] if parts and parts[-1] in letters else ""
    return colour + "-".join(parts)
