"""Games as the JSON that the pages show. shared/types.js describes it."""

from itertools import compress
from math import isfinite
from operator import attrgetter

from crossboard.view.scene import ClockFace, Frame, Replay
from crossboard.view.words import square_name, time_spent

Json = dict[str, object]

# The fields of a frame that are sent as they are, with their keys.
_NOTES = {
    **{name: name for name in ("evaluation", "glyphs", "comments", "asides", "ending")},
    **{name: name for name in ("variation", "fault", "loses")},
    "comments_before": "commentsBefore",
}
_notes = attrgetter(*_NOTES)


def heading_data(replay: Replay) -> Json:
    """All of a game but its frames and its stage."""
    return {
        "title": replay.title,
        "players": [
            {"name": p.name, "style": p.style, "elo": p.elo, "periods": list(p.periods)}
            for p in replay.players
        ],
        "result": replay.result,
        "winner": replay.winner,
        "details": list(replay.details),
        "errors": list(replay.errors),
        "errorOnFrame": replay.error_on_frame,
        "warnings": list(replay.warnings),
    }


def frame_data(frame: Frame) -> Json:
    """It depends on no other frame, and leaves out whatever is empty."""
    scene = frame.scene
    data: Json = {"feen": scene.feen}
    if frame.parent is not None:
        data["parent"], data["number"] = frame.parent, frame.number
        data["move"], data["pan"] = frame.move, frame.pan
        data["lastMove"] = list(map(square_name, scene.last_move))
    if frame.latin:
        data["latin"] = frame.latin
    if scene.check is not None:
        data["check"] = square_name(scene.check)
    if scene.marks:
        data["marks"] = [
            (square_name(mark.origin), square_name(mark.target), mark.colour)
            for mark in scene.marks
        ]
    if any(frame.clocks):
        data["clocks"] = list(map(clock_data, frame.clocks))
    if frame.seconds is not None:
        data["spent"] = time_spent(frame.seconds)
    if any(notes := _notes(frame)):
        data.update(compress(zip(_NOTES.values(), notes, strict=True), notes))
    return data


def clock_data(face: ClockFace | None) -> tuple[float | None, int, int | None] | None:
    if face is None:
        return None
    return round(face.seconds, 3) if isfinite(face.seconds) else None, face.period, face.moves_left
