"""Finding a game, and beginning to study it."""

from typing import Annotated

from msgspec import Meta

from crossboard.api.game import Game
from crossboard.present.web import stage_json
from crossboard.server.messages import Message, RequestError
from crossboard.server.study import tree
from crossboard.server.study.calls import Call, Nothing
from crossboard.server.study.library.library import Library
from crossboard.server.study.library.openings import report_on
from crossboard.server.study.position_editor import AnyChange, PositionEditor, Setting, Typed
from crossboard.styles import registry

Number = Annotated[int, Meta(ge=0, le=2**31)]


class Listed(Message, frozen=True):
    filters: dict[str, object] = {}  # noqa: RUF012, since a Struct copies it
    start: Number = 0


class Wanted(Message, frozen=True):
    """A study by its `id`, or failing that a game of the open files, where it meets the filters."""

    id: str | None = None
    number: Number | None = None
    filters: dict[str, object] = {}  # noqa: RUF012


class SetUp(Message, frozen=True):
    setting: Setting
    change: AnyChange | None = None


def overview(call: Call, asked: Nothing) -> object:
    """Each style comes with the two of its usual game."""
    styles = {style.name: style.pair or (style.name,) * 2 for style in registry.all_styles()}
    return {"styles": styles, "hasFiles": call.workspace.has_files}


def games(call: Call, asked: Listed) -> object:
    library = call.workspace.library(call.visitor)
    return library.call(Library.listing, call.filters(asked.filters), asked.start)


def report(call: Call, asked: Listed) -> object:
    found, is_reading = call.workspace.library(call.visitor).call(
        report_on, call.filters(asked.filters)
    )
    return {"report": found, "isReading": is_reading}


def open_game(call: Call, asked: Wanted) -> object:
    workspace, filters = call.workspace, call.filters(asked.filters)
    with workspace.lock:
        try:
            study = workspace.study(call.visitor, asked.id or "")
            workspace.find_in_files(call.visitor, study)
        except RequestError:
            if asked.number is None:
                raise
            study = workspace.open_number(call.visitor, asked.number)
        return call.state(study, tree.steps_to_match(study.game, filters), is_new=True)


def new(call: Call, asked: Setting) -> object:
    game = Game.from_board(asked.board())
    is_set_up = game.setup != Setting(asked.styles).board().feen()
    with call.workspace.lock:
        study = call.workspace.begin(call.visitor, game, is_work=is_set_up)
        return call.state(study, [], is_new=True)


def upload(call: Call, name: str, data: bytes) -> object:
    with call.workspace.lock:
        study = call.workspace.upload(call.visitor, name, data)
        return call.state(study, [], is_new=True)


def set_up(call: Call, asked: SetUp) -> object:
    editor = PositionEditor(asked.setting)
    editor = editor.changed(asked.change) if asked.change else editor
    is_new = asked.change is None or isinstance(asked.change, Typed)
    stage = stage_json(*editor.styles, editor.width, editor.height) if is_new else None
    return editor.describe() | {"stage": stage}
