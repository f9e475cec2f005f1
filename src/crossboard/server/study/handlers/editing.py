"""Changing a study, and saving it."""

from pathlib import PurePath

from crossboard.errors import CrossboardError
from crossboard.server import exports
from crossboard.server.exports import Offer
from crossboard.server.messages import Message, RequestError
from crossboard.server.study import edits, evaluating
from crossboard.server.study.calls import Call, Nothing
from crossboard.server.study.history import Study
from crossboard.server.study.library.library import Library
from crossboard.server.study.library.splicing import NEEDS_UTF_8


class Chosen(Message, frozen=True):
    key: str


class Confirmed(Message, frozen=True):
    confirmed: bool
    to_utf_8: bool = False


def state(call: Call, asked: Nothing) -> object:
    with call.locked() as study:
        return call.state(study, [])


def edit(call: Call, asked: edits.AnyEdit) -> object:
    with call.locked() as study:
        return call.state(study, *call.workspace.edit(study, asked))


def annotate(call: Call, asked: Nothing) -> object:
    with call.locked() as study:
        evaluations = evaluating.worked_out(study.game, study.evaluations)
        if evaluations is None:
            raise RequestError("the game has to be analysed first")
        change = edits.Annotate([], evaluations)
        return call.state(study, *call.workspace.edit(study, change))


def undo(call: Call, asked: Nothing) -> object:
    with call.locked() as study:
        return call.state(study, call.workspace.step(study, -1))


def redo(call: Call, asked: Nothing) -> object:
    with call.locked() as study:
        return call.state(study, call.workspace.step(study, 1))


def discard(call: Call, asked: Nothing) -> object:
    with call.locked() as study:
        call.workspace.discard(study)
        return call.state(study, [])


def offers(call: Call, asked: Nothing) -> object:
    with call.locked() as study:
        is_changed = study.saving != "unchanged"
        in_place = _offer_in_place(call, study) if is_changed else None
        return {"offers": exports.offers(study.game), "inPlace": in_place}


def download(call: Call, asked: Chosen) -> object:
    """The draft stays, since the browser may yet fail to save the file."""
    with call.locked() as study:
        response = exports.download(study.game, asked.key)
        study.downloaded = study.game
    return response


def write_back(call: Call, asked: Confirmed) -> object:
    call.visitor.require_owner()
    if not asked.confirmed:
        raise RequestError("a game is written over its file only when that is confirmed")
    with call.locked() as study:
        call.workspace.write_back(call.visitor, study, asked.to_utf_8)
        return call.state(study, [])


def _offer_in_place(call: Call, study: Study) -> Offer | None:
    if study.origin is None:
        return None
    name = PurePath(study.origin.source).name
    try:
        number = call.workspace.number_in_file(call.visitor, study)
        library = call.workspace.library(call.visitor)
        try:
            to, loses = library.call(Library.try_writing, number, study.game)
        except CrossboardError as error:
            if error.code != NEEDS_UTF_8:
                raise
            to, loses = library.call(Library.try_writing, number, study.game, True)
            return Offer(to, to.upper(), name, loses, needs_utf_8=str(error))
    except CrossboardError as error:
        return Offer("", "", name, refusal=str(error))
    return Offer(to, to.upper(), name, loses)
