"""What a section's keys say, with those that it inherits.

Fairy-Stockfish knows a piece by its type, such as `shogiPawn`. A letter in a key means the type
that has the letter in that section, and a child may give the letter to another.
"""

import re
from collections.abc import Callable
from typing import Any, NoReturn

from crossboard.errors import StyleError, quote, suggest
from crossboard.styles.fairy.sections import Section
from crossboard.styles.schema import MAX_EXTENT

Region = frozenset[tuple[int, int]]
"""Files and ranks, from 0."""

COLOURS = "White", "Black"
ANY = "*"
_STANDARD_TYPES = """
pawn fmWfcF  knight N  bishop B  rook R  queen Q  fers F  alfil A  fersAlfil FA  silver FfW
aiwok RNF  bers RF  archbishop BN  chancellor RN  amazon QN  knibis mNcB  biskni mBcN  kniroo mNcR
rookni mRcN  shogiPawn fW  lance fR  shogiKnight fN  gold WfF  dragonHorse BW  clobber cW
breakthrough fmWfF  immobile -  cannon mRcpR  janggiCannon pR  soldier fsW  horse nN  elephant nA
janggiElephant nZ  banner RcpRnN  wazir W  commoner K  centaur KN
"""
_MOVES = {
    **{name: moves.strip("-") for name, moves in re.findall(r"(\S+) (\S+)", _STANDARD_TYPES)},
    **{f"customPiece{number}": "" for number in range(1, 26)},
    "king": "K",
}
_EVERYWHERE = " ".join(f"*{rank + 1}" for rank in range(MAX_EXTENT))

# These matter only to a program's display or search, or beside a key that is refused.
_IDLE = re.compile(
    r"variantTemplate|pieceToCharTable|pocketSize|pieceValue[ME]g|nnueAlias|enclosingDropStart"
    r"|connect(Vertical|Horizontal|Diagonal|Value|PieceTypes)|wallingRegion.*|petrifyBlastPieces"
)
# The rules that a style cannot have. Each key is harmless while it has its default.
_LACKING = re.compile(
    r"twoBoards|piecePromotionOnCapture|blastImmuneTypes|mutuallyImmuneTypes|petrifyOnCaptureTypes"
    r"|tripleStepRegion.*|castlingDroppedPiece|oppositeCastling|castlingWins|enclosingDrop|dropOnTop"
    r"|dropOppositeColoredBishop|wallingRule|wallOrMove|passOnStalemate.*|makpongRule|freeDrops"
    r"|flipEnclosedPieces|shatarMateRule|flagPieceBlockedWin|connectN(xN)?|connectRegion.*"
    r"|collinearN|adjudicateFullBoard|flagPieceCount|checkmateValue|mustDropType"
)
_HARMLESS = {"flagPieceCount": ("1",), "checkmateValue": ("loss",), "mustDropType": (ANY,)}
_OFF = "false", "none", "-", "0", ""
_OTHER_NAMES = {
    "pawnTypes": ("promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"),
    "castlingRookPiece": ("castlingRookPieces",),
    "whiteFlag": ("flagRegionWhite",),
    "blackFlag": ("flagRegionBlack",),
    "whiteDropRegion": ("dropRegionWhite",),
    "blackDropRegion": ("dropRegionBlack",),
}


def refuse(key: str, reason: str) -> NoReturn:
    raise StyleError(f"{key}: {reason}", "bad-style")


class Settings:
    """`letters` and `moves` are by type. `values` is by key, with the colour for a side's own."""

    def __init__(self, section: Section) -> None:
        self.letters: dict[str, str] = {"pawn": "P", "rook": "R", "king": "K"}
        self.san_letters: dict[str, str] = {}
        self.moves, self._lacking = dict(_MOVES), dict[str, str]()
        self.values: dict[str, Any] = {"promotedPieceType": {}, "promotionLimit": {}}
        for key, (_, default) in _KEYS.items():
            self._set(key, default)
        self._set("promotionRegionBlack", "*1")
        self._set("doubleStepRegionBlack", "*7")
        self.letters.clear()
        line = [section]
        while not isinstance(line[-1].parent, str):
            line.append(line[-1].parent)
        if line[-1].parent:
            refuse(
                f"[{line[-1].name}:{line[-1].parent}]", "its parent is no game that is known here"
            )
        for each in reversed(line):
            self._read(each)
        for key, value in self._lacking.items():
            if value not in _HARMLESS.get(key, _OFF):
                refuse(key, f"the rule that {quote(value)} asks for is one that crossboard lacks")

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    def _read(self, section: Section) -> None:
        if section.faults:
            raise StyleError(section.faults[0], "bad-style")
        entries = dict(section.entries)
        for kind in _MOVES:
            if text := entries.pop(kind, ""):
                self._define(kind, text)
        # A key for one side overrides that for both, which overrides its older name.
        for key in sorted(
            entries, key=lambda key: (key not in _OTHER_NAMES, key.endswith(COLOURS))
        ):
            if key in ("promotionRegion", "doubleStepRegion", "dropRegion"):
                refuse(key, f"there is no such key; give {key}White and {key}Black")
            for name in _OTHER_NAMES.get(key, (key,)):
                try:
                    self._set(name, entries[key])
                except ValueError as error:
                    refuse(key, f"cannot read {quote(entries[key])}; {error}")

    def _define(self, kind: str, text: str) -> None:
        """The form n=h, with a second letter for SAN, is only in our list of the engine's games."""
        found = re.fullmatch(r"-|([A-Za-z])(?::(\S*)|=([a-z]))?", text)
        if not found:
            refuse(kind, f"cannot read {quote(text)}; give a letter, or - for none")
        letter = (found[1] or "").upper()
        for other in [each for each, own in self.letters.items() if own == letter or each == kind]:
            if self.letters.pop(other) == letter or not letter:
                for colour in COLOURS:
                    key = f"promotionPieceTypes{colour}"
                    self.values[key] = [each for each in self.values[key] if each != other]
        if letter:
            self.letters[kind], self.san_letters[kind] = letter, (found[3] or letter).upper()
        if kind == "king" or (found[2] is not None and kind.startswith("custom")):
            self.moves[kind] = _MOVES[kind] if found[2] is None else found[2]
            for colour in COLOURS if "e" in self.moves[kind] else ():
                self.values[f"enPassantTypes{colour}"] = [*self[f"enPassantTypes{colour}"], kind]

    def _set(self, key: str, text: str) -> None:
        shared = key[:-5] if key.endswith(COLOURS) else key
        if shared in _BY_SIDE:
            for each in [key] if key != shared else [key + colour for colour in COLOURS]:
                self.values[each] = _KEYS[shared][0](self, text)
        elif key in _KEYS:
            value = _KEYS[key][0](self, text)
            self.values[key] = self.values[key] | value if isinstance(value, dict) else value
        elif (found := re.fullmatch("mobilityRegion(White|Black)(.)(.*)", key)) and (
            kind := found[2].lower() + found[3]
        ) in _MOVES:
            self.values[f"{kind}Region{found[1]}"] = _region(self, text)
        elif key in ("promotionRank", "doubleStepRank"):
            self._set_from_rank(key, _number(self, text))
        elif _LACKING.fullmatch(key):
            self._lacking[key] = text
        elif not _IDLE.fullmatch(key):
            refuse(key, f"there is no such key{suggest(key, [*_KEYS, *_MOVES])}")

    def _set_from_rank(self, key: str, rank: int) -> None:
        """Older files give a rank where newer ones give a region."""
        self.values[key] = rank
        for colour in COLOURS:
            self.values[key.replace("Rank", f"Region{colour}")] = None

    def kind_of(self, letter: str) -> str:
        kind = next((kind for kind, own in self.letters.items() if own == letter.upper()), None)
        if kind is None:
            raise ValueError(f"no piece has the letter {quote(letter)}")
        return kind


def _flag(_: Settings, text: str) -> bool:
    return _one_of("true", "false")(_, text) == "true"


def _one_of(*choices: str) -> Callable[[Settings, str], str]:
    def read(_: Settings, text: str) -> str:
        if text not in choices:
            raise ValueError(f"crossboard has only {', '.join(choices)}")
        return text

    return read


def _number(_: Settings, text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text):
        raise ValueError("give a whole number")
    return int(text)


def _extent(_: Settings, text: str) -> int:
    """A rank or a file, from 1."""
    number = ord(text.lower()) - ord("`") if re.fullmatch("[A-Za-z]", text) else _number(_, text)
    if not 1 <= number <= MAX_EXTENT:
        raise ValueError(f"a board has from 1 to {MAX_EXTENT} ranks and files")
    return number


def _region(_: Settings, text: str) -> Region:
    every, points = range(MAX_EXTENT), set[tuple[int, int]]()
    for word in set(text.lower().split()) - {"-"}:
        if not (found := re.fullmatch(r"([a-p*])(\*|1[0-6]|[1-9])", word)):
            raise ValueError("give squares like d4, ranks like *8 or files like a*")
        files = every if found[1] == ANY else [ord(found[1]) - ord("a")]
        ranks = every if found[2] == ANY else [int(found[2]) - 1]
        points.update((file, rank) for file in files for rank in ranks)
    return frozenset(points)


def _kinds(settings: Settings, text: str) -> list[str]:
    letters = dict.fromkeys("".join(text.split()).partition("-")[0])
    return [ANY if letter == ANY else settings.kind_of(letter) for letter in letters]


def _kind(settings: Settings, text: str) -> str:
    return next(iter(_kinds(settings, text[:1])), "")


def _pairs(read: Callable[[Settings, str], object]) -> Callable[[Settings, str], object]:
    def read_pairs(settings: Settings, text: str) -> dict[str, object]:
        pairs = [word.partition(":") for word in text.split() if word != "-"]
        if not all(sign for _, sign, _ in pairs):
            raise ValueError("give pairs like p:g")
        return {settings.kind_of(letter): read(settings, value) for letter, _, value in pairs}

    return read_pairs


def _each(
    read: Callable[[Settings, str], object], default: str, keys: str
) -> dict[str, tuple[Callable[[Settings, str], Any], str]]:
    return dict.fromkeys(keys.split(), (read, default))


_RESULT = _one_of("win", "loss", "draw")
_BY_SIDE = {
    **_each(_region, "*8", "promotionRegion"),
    **_each(_region, "*2", "doubleStepRegion"),
    **_each(_region, _EVERYWHERE, "enPassantRegion dropRegion"),
    **_each(_region, "-", "flagRegion"),
    **_each(_kinds, "p", "promotionPawnTypes enPassantTypes nMoveRuleTypes"),
    **_each(_kinds, "-", "promotionPieceTypes"),
    **_each(_kinds, "r", "castlingRookPieces"),
    **_each(_kind, "k", "castlingKingPiece"),
    **_each(_kind, ANY, "flagPiece"),
    **_each(_flag, "false", "pass"),
}
_KEYS = {
    **_BY_SIDE,
    **_each(_flag, "true", "mandatoryPawnPromotion doubleStep castling checking dropChecks"),
    **_each(
        _flag,
        "false",
        """chess960 sittuyinPromotion mandatoryPiecePromotion pieceDemotion blastOnCapture
        mustCapture mustDrop pieceDrops dropLoop capturesToHand firstRankPawnDrops
        promotionZonePawnDrops sittuyinRookDrop dropPromoted immobilityIllegal gating seirawanGating
        cambodianMoves flyingGeneral nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal
        stalematePieceCount shogiPawnDropMateIllegal bikjangRule extinctionClaim dupleCheck
        extinctionPseudoRoyal flagMove flagPieceSafe checkCounting""",
    ),
    **_each(_extent, "8", "maxRank maxFile"),
    **_each(_extent, "1", "castlingRank soldierPromotionRank castlingRookQueensideFile"),
    **_each(_number, "0", "extinctionPieceCount extinctionOpponentPieceCount"),
    **_each(_RESULT, "draw", "nFoldValue stalemateValue"),
    "doubleStepRankMin": (_extent, "2"),
    "castlingKingsideFile": (_extent, "g"),
    "castlingQueensideFile": (_extent, "c"),
    "castlingKingFile": (_extent, "e"),
    "castlingRookKingsideFile": (_extent, "p"),
    "startFen": (lambda _, text: text, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    "promotedPieceType": (_pairs(_kind), "-"),
    "promotionLimit": (_pairs(_number), "-"),
    "dropNoDoubled": (_kind, "-"),
    "dropNoDoubledCount": (_number, "1"),
    "diagonalLines": (_region, "-"),
    "nMoveRule": (_number, "50"),
    "nFoldRule": (_number, "3"),
    "extinctionValue": (_one_of("win", "loss", "none"), "none"),
    "extinctionPieceTypes": (_kinds, "-"),
    "chasingRule": (_one_of("axf", "none"), "none"),
    "materialCounting": (_one_of("janggi", "none"), "none"),
    "countingRule": (_one_of("makruk", "cambodian", "asean", "none"), "none"),
}
