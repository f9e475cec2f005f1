"""What every part of the server shares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from crossboard.formats.base import ReadOptions
from crossboard.server.address import Address
from crossboard.server.searches import Searches


@dataclass
class Site:
    address: Address
    key: str
    """Whoever sends it is the owner."""
    folder: Path
    """Where games are saved as they are played."""
    files: Sequence[Path] = ()
    """The files and folders that the owner has opened for study."""
    searches: Searches = field(default_factory=Searches)
    warn: Callable[[str], None] = print
    """Tells the owner, at the terminal."""
    read_options: ReadOptions = field(default_factory=ReadOptions)
    """For the `files`."""
    opening_list: tuple[bytes, ...] = ()

    @property
    def owners_url(self) -> str:
        return f"{self.address.own_url}/{'study' if self.files else ''}#key={self.key}"
