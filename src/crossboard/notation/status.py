"""CGSN: how a game stands."""

from enum import StrEnum

from crossboard.errors import NotationError, quote, require_text, suggest


class Status(StrEnum):
    """CGSN: how a game stands."""

    IN_PROGRESS = "in_progress"
    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    STALETURN = "staleturn"
    BARE_KING = "bare_king"
    MARE_KING = "mare_king"
    INSUFFICIENT = "insufficient"
    RESIGNATION = "resignation"
    ILLEGAL_MOVE = "illegal_move"
    TIME_LIMIT = "time_limit"
    MOVE_LIMIT = "move_limit"
    REPETITION = "repetition"
    AGREEMENT = "agreement"

    @staticmethod
    def parse(text: str) -> "Status":
        """Read this edition's spelling or a later one's."""
        require_text(text)
        if text not in SPELLINGS:
            hint = suggest(text.lower(), map(str, Status)) or f"; use one of {', '.join(Status)}"
            raise NotationError(f"{quote(text)} is not a status{hint}", "schema")
        return SPELLINGS[text]


SPELLINGS: dict[str, Status] = {
    **{status.value: status for status in Status},
    **{status.replace("_", ""): status for status in Status},
    "nomove": Status.STALETURN,
    "check": Status.IN_PROGRESS,
    "stale": Status.IN_PROGRESS,
}
