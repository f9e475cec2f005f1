"""Small helpers for writing SVG."""

import html
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from hashlib import blake2s

NAMESPACE = "http://www.w3.org/2000/svg"
_LINK = re.compile('href="(#[^"]+)"')
# What XML cannot hold even when escaped, and lone surrogates, which UTF-8 cannot.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    return html.escape(_FORBIDDEN.sub("\ufffd", text))


@lru_cache(maxsize=4096)
def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. `stroke_width` is written `stroke-width`, and `class_` is `class`."""
    written = ""
    for name, value in attributes.items():
        text = escape(value) if isinstance(value, str) else number(value)
        written += f' {_spelt(name)}="{text}"'
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


@cache
def _spelt(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


@lru_cache(maxsize=4096)
def placed(x: float, y: float, scale: float = 1) -> str:
    """A transform that puts a shape's origin at (x, y)."""
    moved = f"translate({number(x)} {number(y)})"
    return moved if scale == 1 else f"{moved} scale({number(scale)})"


class Symbols:
    """The shapes that a picture defines once and uses many times.

    An id is a hash of its shape, so pictures in one page share an id only for the same shape.
    There are no gradients or clip paths, which browsers lose when their first picture is hidden.
    """

    def __init__(self, prefix: str = "cb") -> None:
        self._prefix = prefix
        self._shapes: dict[str, str] = {}
        self._links: dict[str, str] = {}

    def link(self, shape: str) -> str:
        """Define a shape, and return the `href` that refers to it."""
        if shape not in self._links:
            link = f"#{self._prefix}{blake2s(shape.encode(), digest_size=5).hexdigest()}"
            self._links[shape], self._shapes[link] = link, shape
        return self._links[shape]

    def use(self, shape: str, **attributes: str | float) -> str:
        return element("use", href=self.link(shape), **attributes)

    def definitions(self, used_by: str | None = None) -> str:
        """Of every shape, or of those that some markup needs."""
        links = self._shapes if used_by is None else dict.fromkeys(self._needed(used_by))
        groups = (element("g", self._shapes[link], id=link[1:]) for link in links)
        return element("defs", "".join(groups))

    def _needed(self, markup: str) -> Iterator[str]:
        for link in dict.fromkeys(_LINK.findall(markup)):
            yield from self._needed(self._shapes[link])
            yield link
