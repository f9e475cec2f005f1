"""A hook for MkDocs. It adds the pages at the top of the project, and makes the reference from the
docstrings and from each command's help, so that it cannot drift from them."""

import inspect
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

import crossboard as cb
from crossboard.cli import COMMANDS

ROOT = Path(__file__).parent.parent
TOP_PAGES = {
    "README.md": "index.md",
    "CHANGELOG.md": "CHANGELOG.md",
    "CONTRIBUTING.md": "CONTRIBUTING.md",
}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    pages = {
        page: re.sub(r'(?<=[("])docs/', "", (ROOT / name).read_text("utf-8"))
        for name, page in TOP_PAGES.items()
    }
    pages |= {"commands.md": "\n\n".join(commands()), "api.md": "\n\n".join(library())}
    for name, text in pages.items():
        files.append(File.generated(config, name, content=text))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    """The site has no source code, so a link to some becomes its words."""
    for name, page in TOP_PAGES.items():
        markdown = markdown.replace(f"](../{name}", f"]({page}")
    markdown = re.sub(r"(?m)^```json \S+$", "```json", markdown)
    return re.sub(r"\[([^\]]+)\]\((?:\.\./|src/|LICENSE)[^)]*\)", r"\1", markdown)


def commands() -> Iterator[str]:
    yield "# Every command and option"
    for name in COMMANDS:
        command = [sys.executable, "-m", "crossboard", name, "--help"]
        plain = os.environ | {"COLUMNS": "100", "NO_COLOR": "1", "TYPER_USE_RICH": "0"}
        text = subprocess.check_output(command, env=plain, encoding="utf-8")
        yield f"## {name}\n\n```text\n{text.strip()}\n```"


def library() -> Iterator[str]:
    yield "# Every public name"
    for name in sorted(cb.__all__, key=str.lower):
        value = getattr(cb, name)
        if not callable(value):
            continue
        yield f"## {name}"
        yield from described(name, value)
        for member in public_members(value):
            yield from described(f"{name}.{member}", getattr(value, member))


def public_members(value: object) -> list[str]:
    """Those that the releases have promised, since a class may inherit others."""
    lines = "\n".join(path.read_text() for path in ROOT.glob("tests/released/**/interface.txt"))
    names = re.findall(rf"(?m)^{getattr(value, '__name__', '')}\.(\w+)", lines)
    return [name for name in sorted(set(names)) if hasattr(value, name)]


def described(name: str, value: object) -> Iterator[str]:
    parameters = ""
    with suppress(TypeError, ValueError):
        signature = inspect.signature(value)  # type: ignore[arg-type]
        plain = (
            p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
        )
        parameters = str(inspect.Signature(list(plain)))
    yield f"**`{name}{parameters}`**"
    if (callable(value) or inspect.isdatadescriptor(value)) and (words := inspect.getdoc(value)):
        yield words
