"""The file of a game that is being played in the terminal."""

from pathlib import Path

from crossboard.archive.atomic import atomic_write
from crossboard.cli.common import complain, free_name


class SavedGame:
    def __init__(self, path: Path, content: bytes | None) -> None:
        """`content` is what the file held when the game was read from it."""
        self.path, self._content = path, content

    def write(self, content: bytes) -> None:
        """What another program has written there meanwhile, such as a second `play`, stays."""
        if content_of(self.path) not in (None, self._content):
            old, self.path = self.path, free_name(str(self.path.with_suffix("")), ".pcn")
            complain(f"another program has changed {old}, so this game goes on in {self.path}")
        with atomic_write(self.path) as file:
            file.write(content)
        self._content = content


def content_of(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
