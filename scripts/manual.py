"""A hook for MkDocs. It adds the pages at the top of the project, and makes the reference from the
docstrings and from each command's help, so that it cannot drift from them."""

import ast
import inspect
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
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
    "benchmarks/README.md": "benchmarks.md",
}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    pages = {
        page: re.sub(r'(?<=[("])(\.\./)?docs/', "", (ROOT / name).read_text("utf-8"))
        for name, page in TOP_PAGES.items()
    }
    pages |= {"commands.md": "\n\n".join(commands()), "api.md": "\n\n".join(library())}
    for name, text in pages.items():
        files.append(File.generated(config, name, content=text))
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    """The site has no source code, so a link to some becomes its words."""
    for name, page in TOP_PAGES.items():
        markdown = re.sub(rf"\]\((\.\./)?{name}", f"]({page}", markdown)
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
        yield from described(name, value, inspect.getdoc(value))
        if not isinstance(value, type):
            continue
        written = docstrings(value)
        yield written.get("__init__", "")
        for member in public_members(value):
            yield from described(f"{name}.{member}", getattr(value, member), written.get(member))


def public_members(owner: type) -> list[str]:
    """Those that the releases have promised, without what every tuple has."""
    lines = "\n".join(path.read_text() for path in ROOT.glob("tests/released/**/interface.txt"))
    names = set(re.findall(rf"(?m)^{owner.__name__}\.(\w+)", lines))
    return sorted(names - set(dir(tuple) if issubclass(owner, tuple) else ()))


def docstrings(owner: type) -> dict[str, str]:
    """They are read from the source, since Python does not keep the one that follows a field."""
    found = {}
    for base in reversed(owner.__mro__):
        path = ROOT / "src" / f"{base.__module__.replace('.', '/')}.py"
        module = ast.parse(path.read_text("utf-8") if path.exists() else "")
        classes = (node for node in module.body if isinstance(node, ast.ClassDef))
        body = next((node.body for node in classes if node.name == base.__name__), [])
        for node, after in pairwise([*body, None]):
            match node, after:
                case ast.FunctionDef(name), _ if words := ast.get_docstring(node):
                    found[name] = words
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(words)):
                    found[name] = inspect.cleandoc(words)
    return found


def described(name: str, value: object, words: str | None) -> Iterator[str]:
    parameters = ""
    with suppress(TypeError, ValueError):
        signature = inspect.signature(value)  # type: ignore[arg-type]
        plain = (
            p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
        )
        parameters = str(inspect.Signature(list(plain)))
    yield f"**`{name}{parameters}`** {words or ''}"
