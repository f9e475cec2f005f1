"""Play, study, referee and convert chess, shogi, xiangqi, makruk, and games between them."""

from importlib import import_module
from typing import TYPE_CHECKING

from crossboard.api.actor import Actor
from crossboard.api.archives import check_all
from crossboard.api.board import Board
from crossboard.api.files import dumps, load, loads, read, write
from crossboard.api.game import Game
from crossboard.api.game_node import GameNode
from crossboard.api.match import Match
from crossboard.api.moves import Move, Ply
from crossboard.errors import (
    AmbiguousMoveError,
    ConversionError,
    ConversionWarning,
    CrossboardError,
    EditWarning,
    EngineError,
    IllegalMoveError,
    MissingExtraError,
    NetworkWarning,
    NotationError,
    Problem,
    RecordError,
    SetupError,
    StyleError,
    TooLargeError,
)
from crossboard.notation import (
    Action,
    Piece,
    Position,
    QualifiedPiece,
    Square,
    Status,
    StyleLetter,
    StyleName,
)
from crossboard.record.commands import Arrow, Score
from crossboard.record.lines import Line, Node
from crossboard.record.schema import json_schema
from crossboard.referee.check import check
from crossboard.referee.report import Report
from crossboard.rules.endings import Outcome
from crossboard.styles.registry import load_style, style_names

if TYPE_CHECKING:
    from crossboard.api.engine import Choice, Engine, Variation
    from crossboard.api.finding import Found, find, openings
    from crossboard.archive.find.openings import Opening
    from crossboard.styles.named_starts import NamedStart, named_starts
    from crossboard.training.batch import BoardBatch
    from crossboard.training.encoder import Encoder
    from crossboard.training.environment import environment
else:
    _LAZY = {
        **dict.fromkeys(("Choice", "Engine", "Variation"), "api.engine"),
        **dict.fromkeys(("Found", "find", "openings"), "api.finding"),
        "Opening": "archive.find.openings",
        **dict.fromkeys(("NamedStart", "named_starts"), "styles.named_starts"),
        "BoardBatch": "training.batch",
        "Encoder": "training.encoder",
        "environment": "training.environment",
    }

    def __getattr__(name):
        """These are imported at their first use, which keeps the start quick."""
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)

    def __dir__():
        return [*__all__, *(name for name in globals() if name.startswith("__"))]


__version__ = "0.3.0"

__all__ = [
    "Action",
    "Actor",
    "AmbiguousMoveError",
    "Arrow",
    "Board",
    "BoardBatch",
    "Choice",
    "ConversionError",
    "ConversionWarning",
    "CrossboardError",
    "EditWarning",
    "Encoder",
    "Engine",
    "EngineError",
    "Found",
    "Game",
    "GameNode",
    "IllegalMoveError",
    "Line",
    "Match",
    "MissingExtraError",
    "Move",
    "NamedStart",
    "NetworkWarning",
    "Node",
    "NotationError",
    "Opening",
    "Outcome",
    "Piece",
    "Ply",
    "Position",
    "Problem",
    "QualifiedPiece",
    "RecordError",
    "Report",
    "Score",
    "SetupError",
    "Square",
    "Status",
    "StyleError",
    "StyleLetter",
    "StyleName",
    "TooLargeError",
    "Variation",
    "check",
    "check_all",
    "dumps",
    "environment",
    "find",
    "json_schema",
    "load",
    "load_style",
    "loads",
    "named_starts",
    "openings",
    "read",
    "style_names",
    "write",
]
