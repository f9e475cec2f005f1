"""The games that the owner, or all the guests, have under study."""

import secrets
import threading
from functools import cached_property
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Literal

from crossboard.api.game import Game
from crossboard.archive.input.compression import decompressed
from crossboard.archive.input.containers import members
from crossboard.archive.input.sources import InputFile, Inputs
from crossboard.archive.input.streams import PeekableStream
from crossboard.errors import CrossboardError, TooLargeError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream.reading import read_blocks
from crossboard.server import limits
from crossboard.server.folder import PROGRESS
from crossboard.server.messages import RequestError
from crossboard.server.site import Site
from crossboard.server.study import collection
from crossboard.server.study.drafts import Drafts
from crossboard.server.study.edits import Edit
from crossboard.server.study.evaluating import Engines
from crossboard.server.study.history import Origin, Study
from crossboard.server.study.library.library import Library
from crossboard.server.study.library.process import LibraryProcess
from crossboard.server.study.progress import Progress
from crossboard.server.study.tree import Steps
from crossboard.server.visitors import Visitor

_UNCHANGED_KEPT = 50


class Workspace:
    """Hold `lock` to use it. Guests share one, but each sees only their own studies there."""

    def __init__(self, site: Site, allowance: limits.Allowance, folder: Path) -> None:
        self.lock, self.engines = threading.RLock(), Engines(site.searches)
        self._allowance, self._drafts = allowance, Drafts(folder, allowance.upload_bytes)
        self._studies = {each.id: each for each in self._drafts.read(site.warn)}
        self._library: LibraryProcess | None = None
        self._site, self.opening_list = site, site.opening_list

    @cached_property
    def progress(self) -> Progress:
        return Progress(self._site.folder / PROGRESS, self._site.warn)

    def open_files(self) -> None:
        """Those that the server was given, or else those of the last time; and the uploads."""
        site = self._site
        paths, options = collection.files_to_open(
            site.folder, site.files, site.read_options, site.warn
        )
        if paths or collection.uploads_in(site.folder):
            self._library = LibraryProcess(paths, options, site.folder)

    def close(self) -> None:
        if self._library:
            self._library.close()

    @property
    def has_files(self) -> bool:
        return self._library is not None

    def library(self, visitor: Visitor) -> LibraryProcess:
        """The one way to the open files."""
        visitor.require_owner()
        if self._library is None:
            raise RequestError("no file of games is open", "not-found")
        return self._library

    def study(self, visitor: Visitor, id: str) -> Study:
        if id not in self._studies or not id.startswith(_prefix(visitor)):
            raise RequestError("that game is no longer open; open it again", "not-found")
        self._studies[id] = self._studies.pop(id)  # Put back, it is the last to be forgotten.
        return self._studies[id]

    def unsaved(self, visitor: Visitor) -> list[Study]:
        own = (
            each for id, each in sorted(self._studies.items()) if id.startswith(_prefix(visitor))
        )
        return [each for each in own if each.saving != "unchanged"]

    def begin(self, visitor: Visitor, game: Game, *, is_work: bool = False) -> Study:
        """A game from no file. It is unsaved from the start if it `is_work` of the user's."""
        study = Study(_prefix(visitor) + secrets.token_hex(12), game, None if is_work else game)
        self._keep(study, game)
        return self._add(study)

    def upload(self, visitor: Visitor, name: str, data: bytes) -> Study:
        """The owner's is kept, and joins the list."""
        stream = PeekableStream.of(BytesIO(data))
        if not visitor.is_owner and (decompressed(stream) or members(stream)):
            raise RequestError("a guest may not open a packed file; unpack it first", "owner-only")
        inputs = Inputs([InputFile(name, stream=BytesIO(data))], ReadOptions())
        records = list(islice(read_blocks(inputs.blocks()), 2))
        if not records:
            raise RequestError("there is no game in that")
        if len(records) == 1 and not records[0].setup:
            records[0].require_whole()
        if len(records) == 1 and not visitor.is_owner:
            return self.begin(visitor, Game._of(records[0]))
        if not visitor.is_owner:
            raise RequestError("a guest may open only one game at a time", "owner-only")
        path = collection.keep_upload(self._site.folder, name, data)
        if self._library is None:
            self.open_files()
        return self.open_number(visitor, self.library(visitor).call(Library.add, path))

    def open_number(self, visitor: Visitor, number: int) -> Study:
        """With whatever has been done to it before."""
        opened = self.library(visitor).call(Library.open, number)
        known = self._studies.pop(opened.id, None)
        study = self._add(known or Study(opened.id, opened.game, None))
        study.number, study.saved = number, study.saved or opened.game
        study.origin = Origin(opened.source, opened.index)
        return study

    def find_in_files(self, visitor: Visitor, study: Study) -> None:
        """After a restart, a draft belongs to its file again only if the game there is the same."""
        if study.origin and study.number is None and self._library:
            number = self.library(visitor).call(Library.number_of, *study.origin)
            if number is not None:
                self.open_number(visitor, number)

    def edit(self, study: Study, edit: Edit) -> tuple[Steps, list[str]]:
        """Gives the position to show, and what the edit left no place for."""
        version, notes = study.edited(edit)
        if version.game != study.game:
            self._keep(study, version.game)
            study.add(version, self._allowance.undo_steps)
        return version.steps, notes

    def step(self, study: Study, by: Literal[-1, 1]) -> Steps:
        """Undo or redo."""
        self._keep(study, study.beside(by).game)
        return study.step(by)

    def write_back(self, visitor: Visitor, study: Study, to_utf_8: bool) -> None:
        number = self.number_in_file(visitor, study)
        opened = self.library(visitor).call(Library.write, number, study.game, to_utf_8)
        self._drafts.remove(study)
        del self._studies[study.id]
        study.id = opened.id
        study.take_as_saved(opened.game, self._allowance.undo_steps)
        self._add(study)

    def discard(self, study: Study) -> None:
        """What is left is the game as it was opened, or else its bare start."""
        self._drafts.remove(study)
        study.take_as_saved(study.saved or _bare_start(study.game), self._allowance.undo_steps)

    def number_in_file(self, visitor: Visitor, study: Study) -> int:
        self.find_in_files(visitor, study)
        if study.origin is None:
            raise RequestError("this game is from no file that the server has opened")
        if study.number is None:
            reason = "the file is not open, or the game there has changed since this was begun"
            raise CrossboardError(reason, "stale")
        return study.number

    def _keep(self, study: Study, game: Game) -> None:
        """Make this the study's draft, or raise."""
        most = self._allowance.unsaved_studies
        if study.saving == "unchanged" or study.id not in self._studies:
            count = sum(each.saving != "unchanged" for each in self._studies.values())
            if game is not study.saved and count >= most:
                raise TooLargeError(f"{most} studies are unsaved, which is the limit; discard one")
        self._drafts.write(study, game)

    def _add(self, study: Study) -> Study:
        unchanged = [id for id, each in self._studies.items() if each.saving == "unchanged"]
        for id in unchanged[:-_UNCHANGED_KEPT]:
            del self._studies[id]
        self._studies[study.id] = study
        return study


def _bare_start(game: Game) -> Game:
    styles = {
        side: {"style": each["style"]} for side, each in game.sides.items() if "style" in each
    }
    return Game(game.setup, sides=styles)


def _prefix(visitor: Visitor) -> str:
    return "" if visitor.is_owner else f"{visitor.require_id()}-"
