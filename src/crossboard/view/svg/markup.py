"""Small helpers for writing SVG."""

import html
import re
from hashlib import blake2s

# What XML cannot hold even when escaped, and lone surrogates, which UTF-8 cannot.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    return html.escape(_FORBIDDEN.sub("\ufffd", text))


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. `stroke_width` is written `stroke-width`, and `class_` is `class`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="'
        f'{escape(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def placed(x: float, y: float, scale: float = 1) -> str:
    """A transform that puts a shape's origin at (x, y)."""
    moved = f"translate({number(x)} {number(y)})"
    return moved if scale == 1 else f"{moved} scale({number(scale)})"


class Symbols:
    """The shapes that a picture defines once and uses many times.

    An id is a hash of its shape, so pictures in one page share an id only for the same shape.
    There are no gradients or clip paths, which browsers lose when their first picture is hidden.
    """

    def __init__(self) -> None:
        self._links: dict[str, str] = {}

    def link(self, shape: str) -> str:
        """Define a shape, and return the `href` that refers to it."""
        if shape not in self._links:
            self._links[shape] = "#cb" + blake2s(shape.encode(), digest_size=5).hexdigest()
        return self._links[shape]

    def use(self, shape: str, **attributes: str | float) -> str:
        return element("use", href=self.link(shape), **attributes)

    def definitions(self) -> str:
        groups = (element("g", shape, id=link[1:]) for shape, link in self._links.items())
        return element("defs", "".join(groups))
