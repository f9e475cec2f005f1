"""One request of the study page, as the function that answers it sees it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from msgspec import Struct

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.lines import board_at_start
from crossboard.archive.find.matcher import parse_filters
from crossboard.errors import CrossboardError
from crossboard.notation import SIDES
from crossboard.present.replay import title_of
from crossboard.present.web import game_json
from crossboard.server.messages import Message
from crossboard.server.study import evaluating, tree
from crossboard.server.study.history import Study
from crossboard.server.study.tree import Steps
from crossboard.server.study.workspace import Workspace
from crossboard.server.visitors import Visitor


class Nothing(Message, frozen=True):
    pass


class At(Message, frozen=True):
    steps: Steps


class Call(Struct, frozen=True):
    """Who asks, and about which study if the address names one."""

    workspace: Workspace
    visitor: Visitor
    id: str

    @contextmanager
    def locked(self) -> Iterator[Study]:
        with self.workspace.lock:
            yield self.workspace.study(self.visitor, self.id)

    def study(self) -> Study:
        """To look at. Its game is never changed in place, so that needs no lock."""
        with self.locked() as study:
            return study

    def filters(self, given: dict[str, object]) -> Filters:
        return parse_filters(given | {"opening_list": self.workspace.opening_list})

    def board(self, at: At) -> Board:
        return tree.board_at(self.study().game, at.steps)

    def state(
        self, study: Study, steps: Steps, notes: Sequence[str] = (), *, is_new: bool = False
    ) -> dict[str, object]:
        """All that the page shows of a study. A game that `is_new` to it comes with its board."""
        return {
            "id": study.id,
            "number": study.number,
            "game": game_json(study.game, board_too=is_new),
            "saving": study.saving,
            "canUndo": study.can_undo,
            "canRedo": study.can_redo,
            "tags": _tags(study.game),
            "sides": side_names(study.game),
            "graph": evaluating.graph(study.game, study.evaluations),
            "drafts": list(map(_draft, self.workspace.unsaved(self.visitor))),
            "steps": steps,
            "notes": notes,
        }


def _draft(study: Study) -> dict[str, object]:
    title = title_of(study.game)
    return {"id": study.id, "title": title, "number": study.number, "saving": study.saving}


def side_names(game: Game) -> list[str]:
    """What the game's own tradition calls PGN's White and Black."""
    board = board_at_start(game)
    if board is None:
        return ["white", "black"]
    return [style.side_name(side) for style, side in zip(board.styles, SIDES, strict=True)]


def _tags(game: Game) -> dict[str, str]:
    with suppress(CrossboardError):  # The game's own errors say what is wrong with it.
        return dict(game.tags)
    return {}
