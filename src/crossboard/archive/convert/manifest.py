"""A hidden list of the files in a folder that we named, and of the output that each is part of.

Lines are only ever added, so that runs side by side lose none. A file's last line counts."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

MANIFEST = ".crossboard-manifest"


class Manifest:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._entries: dict[str, tuple[str, str]] = {}
        with suppress(FileNotFoundError, NotADirectoryError):
            for line in (folder / MANIFEST).read_bytes().splitlines():
                with suppress(ValueError, RecursionError):  # A damaged line proves nothing.
                    match json.loads(line):
                        case [str(name), str(output), str(digest)] if Path(name).name == name:
                            self._entries[name] = output, digest

    def lists(self, path: Path) -> bool:
        return path.name in self._entries

    def files_by_output(self) -> defaultdict[str, list[Path]]:
        files = defaultdict(list)
        for name, (output, _) in self._entries.items():
            files[output].append(self._folder / name)
        return files

    def shows(self, path: Path, output: str) -> bool:
        """Whether the file was written for this output, and nobody has changed it since."""
        listed, digest = self._entries.get(path.name, (None, None))
        return listed == output and digest == digest_of(path)

    def add(self, path: Path, output: str, digest: str) -> bool:
        """Returns whether the manifest lacked this entry."""
        if self._entries.get(path.name) == (output, digest):
            return False
        self._entries[path.name] = output, digest
        with (self._folder / MANIFEST).open("a", encoding="ascii") as file:
            file.write(json.dumps([path.name, output, digest]) + "\n")
        return True


def output_id(folder: Path, arguments: object, sources: Iterable[str] = ()) -> str | None:
    """The id is the same whenever the same is asked of the same paths, even if they have moved with
    the folder. Standard input has none, since it may be anything. An id does not reveal a path."""
    from hashlib import sha256  # This loads OpenSSL, and most runs write no folder.

    places = []
    for source in sources:
        if source.partition("/")[0] == "-":
            return None
        place = os.path.realpath(source.replace("\0", ""))
        with suppress(ValueError):  # On Windows, no path leads to another drive.
            place = os.path.relpath(place, os.path.realpath(folder))
        places.append(place)
    return sha256(ascii((arguments, places)).encode()).hexdigest()[:16]


def digest_of(path: Path) -> str:
    """The digest is empty for anything but a plain file that can be read."""
    from hashlib import file_digest

    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return file_digest(file, "sha256").hexdigest()
    return ""
