"""One game under study, with the states that undo and redo lead to."""

import warnings
from copy import copy, deepcopy
from typing import Literal, NamedTuple

from crossboard.api.game import Game
from crossboard.errors import EditWarning
from crossboard.record.model import is_cut_short
from crossboard.server.messages import RequestError
from crossboard.server.study.edits import Comment, Edit
from crossboard.server.study.evaluating import Evaluations
from crossboard.server.study.tree import Steps

Saving = Literal["unchanged", "unsaved", "downloaded"]


class Origin(NamedTuple):
    """Which game of which file."""

    source: str
    place: int


class Version(NamedTuple):
    """The game is never changed again. `edit` made it, and left the board at `steps`."""

    game: Game
    edit: Edit | None
    steps: Steps


class Study:
    def __init__(self, id: str, game: Game, saved: Game | None) -> None:
        """`saved` is the game as the user has it elsewhere, if they do."""
        self.id, self.saved = id, saved
        self.downloaded: Game | None = None
        self.origin: Origin | None = None
        self.number: int | None = None
        """Its place among the games of the open files."""
        self.evaluations: Evaluations = {}
        self._versions, self._at = [Version(game, None, [])], 0
        self.game = game

    @property
    def saving(self) -> Saving:
        if self.game is self.saved:
            return "unchanged"
        return "downloaded" if self.game is self.downloaded else "unsaved"

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at + 1 < len(self._versions)

    def edited(self, edit: Edit) -> tuple[Version, list[str]]:
        """What an edit would make of the game, and what it would leave no place for."""
        # Nothing of it could be read, so the reader's reason is the answer.
        if not self.game.setup:
            self.game.require_whole()
        game = copy(self.game)
        game.sides, game.problems = deepcopy(game.sides), ()
        is_whole = not is_cut_short(self.game)
        notes = [] if is_whole else ["the edited game has only the part that could be read"]
        with warnings.catch_warnings(record=True, category=EditWarning, action="always") as caught:
            steps = edit.apply(game)
        notes += [str(each.message) for each in caught if each.category is EditWarning]
        return Version(game, edit, steps), notes

    def add(self, version: Version, undo_steps: int) -> None:
        kept = self._at + (not self._goes_on_typing(version.edit))
        self._versions = [*self._versions[:kept][-undo_steps:], version]
        self._at, self.game = len(self._versions) - 1, version.game

    def take_as_saved(self, game: Game, undo_steps: int) -> None:
        """It can still be undone."""
        self.add(Version(game, None, []), undo_steps)
        self.saved = game

    def beside(self, by: Literal[-1, 1]) -> Version:
        if not 0 <= self._at + by < len(self._versions):
            raise RequestError(f"there is nothing to {'undo' if by < 0 else 'redo'}")
        return self._versions[self._at + by]

    def step(self, by: Literal[-1, 1]) -> Steps:
        """Undo or redo, and give the position where that happened."""
        left, reached = self._versions[self._at], self.beside(by)
        self._at, self.game = self._at + by, reached.game
        return left.edit.steps if by < 0 and left.edit else reached.steps

    def _goes_on_typing(self, edit: Edit | None) -> bool:
        """A comment is sent as it is typed, but is undone whole."""
        last = self._versions[self._at].edit
        is_same = (
            isinstance(edit, Comment) and isinstance(last, Comment) and last.steps == edit.steps
        )
        return is_same and self.saving == "unsaved" and not self.can_redo
