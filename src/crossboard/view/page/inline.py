"""A module or a stylesheet joined with all that it imports, for a page that is one file."""

import re
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:class|const|function) (\w+))", re.MULTILINE)
_JSDOC = re.compile(r"/\*\*.*?\*/\s*", re.DOTALL)
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


@cache
def script(entry: Path) -> str:
    """Each module becomes a function, so that its own names stay its own. Only named imports and
    exported declarations are understood."""
    modules: dict[Path, str] = {}

    def include(path: Path) -> str:
        if path not in modules:
            source = _JSDOC.sub("", path.read_text(encoding="utf-8"))
            body = _IMPORT.sub(
                lambda match: f"const {match[1]} = {include((path.parent / match[2]).resolve())};",
                _EXPORT.sub("", source),
            )
            exported = ", ".join(_EXPORT.findall(source))
            modules[path] = f"(() => {{\n{body}return {{{exported}}};\n}})()"
        return f"module{list(modules).index(path)}"

    include(entry)
    return "".join(
        f"const module{index} = {code};\n" for index, code in enumerate(modules.values())
    )


@cache
def stylesheet(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    return _CSS_IMPORT.sub(lambda match: stylesheet(path.parent / match[1]), source)
