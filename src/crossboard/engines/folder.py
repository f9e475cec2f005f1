"""An engine runs in its own folder, and paths that the user gave from theirs must still hold."""

# Unlike Path's, the tests of os.path never raise, whatever the text.
# ruff: noqa: PTH110, PTH112, PTH113

import os
import re
import shutil
from collections.abc import Sequence
from os.path import exists, isdir, isfile
from pathlib import Path

from crossboard.engines.messages import Option
from crossboard.patterns import lazy

# These programs run another, which is the engine.
_RUNNERS = lazy(
    r"(?i)(py|python|pypy|uv|node|deno|bun|java|ruby|perl|php|lua|(ba|da|z)?sh|wine|mono|dotnet"
    r"|env|nice|taskset|numactl|stdbuf|timeout)[0-9.]*[tw]?(\.exe)?"
)
_NAMES_A_PATH = lazy("(?i)file|dir|path|folder|book|eval|net|nnue|weights|model|data|config|log")
_NAMES_AN_OUTPUT = lazy(r"(?i)log|save|out(put|\b)|\.txt$")
_PATH_IN_A_LIST = f"[^;{os.pathsep}]+"


class Folder:
    """`path` is where the engine runs: None for the user's folder. `command` is good there."""

    def __init__(self, command: Sequence[str]) -> None:
        self.command = list(command)
        self.path: Path | None = None
        try:
            self._users, found = Path.cwd(), _engines_file(command)
        except OSError:  # The user's folder has been deleted.
            return
        if not found:
            return
        at, file = found
        self.path = file.resolve().parent
        self.command[1:] = map(self._argument, command, command[1:])
        self.command[0] = str(Path(shutil.which(command[0]) or command[0]).absolute())
        self.command[at] = str(file.absolute())

    def setting(self, option: Option, value: str) -> str:
        """Text that is no path stays as it is, even if a file has that name."""
        is_named = option.type == "filename" or _NAMES_A_PATH.search(option.name)
        if option.type in ("string", "filename") and (is_named or _has_form_of_path(value)):
            return self._paths(option.name, value)
        return value

    def default(self, option: Option) -> str:
        """The user's folder stands in for the engine's, if it alone has the file."""
        if self.path is None or exists(self.path / option.default):
            return option.default
        is_users = exists(self._users / option.default)
        return self.setting(option, option.default) if is_users else option.default

    def _argument(self, before: str, word: str) -> str:
        """A plain word, such as a subcommand, is not taken for a folder that has its name."""
        name, equals, value = word.partition("=")
        if isfile(word) or not equals:
            name, value = before * before.startswith("-"), word
        is_path = _NAMES_A_PATH.search(name) or _has_form_of_path(value) or isfile(value)
        if value.startswith("-") or not is_path:
            return word
        return word.removesuffix(value) + self._paths(name, value)

    def _paths(self, name: str, text: str) -> str:
        return re.sub(_PATH_IN_A_LIST, lambda each: self._path(name, each[0]), text)

    def _path(self, name: str, text: str) -> str:
        """It is the user's if it is there, or is a log or the like that has yet to be written."""
        if self.path is None or self.path == self._users or Path(text).is_absolute():
            return text
        ours = self._users / text
        is_file = _has_form_of_path(text) or "file" in name.lower()
        is_output = is_file and _NAMES_AN_OUTPUT.search(f"{name} {text}") and isdir(ours.parent)
        is_output = is_output and text[0] != "<" and not exists(self.path / text)
        # Some engines need a folder's last slash, which Path would drop.
        return f"{self._users}{os.sep}{text}" if exists(ours) or is_output else text


def _has_form_of_path(text: str) -> bool:
    return re.search(r"[/\\]|\.[A-Za-z]|^\.+$", text) is not None


def _engines_file(command: Sequence[str]) -> tuple[int, Path] | None:
    """Its place in the command, and its path. An installed program that is given arguments, such
    as ssh, is likely to be no engine itself."""
    program = shutil.which(command[0])
    if program is None:
        return None
    if not _RUNNERS.fullmatch(Path(program).name):
        is_installed = Path(command[0]).name == command[0]
        return None if is_installed and command[1:] else (0, Path(program))
    for at, word in enumerate(command[1:], 1):
        if word in ("-c", "-m", "-cp", "-classpath"):  # The code after it is looked for from here.
            break
        if isfile(word) and not _RUNNERS.fullmatch(Path(word).name):
            return at, Path(word)
    return None
