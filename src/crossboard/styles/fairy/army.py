"""One side's rules in a section, as the keys of a style file."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from crossboard.styles import betza
from crossboard.styles.fairy import moves
from crossboard.styles.fairy.settings import ANY, COLOURS, Region, Settings, refuse
from crossboard.styles.fairy.start import Start

Table = dict[str, Any]

_ON_DIAGONAL_LINES = {"W": "F", "fsW": "fF", "R": "B", "pR": "pB"}
_POINTS = {"rook": 13, "janggiCannon": 7, "horse": 5, "janggiElephant": 3, "wazir": 3, "soldier": 2}
_CHASE_RANKS = {"fers": 1, "elephant": 1, "horse": 2, "cannon": 2, "rook": 3}


class Army:
    """`kinds` has the type of each piece that the side could ever have, by its key in the style."""

    def __init__(self, settings: Settings, start: Start, side: int) -> None:
        self.settings, self.start, self.side = settings, start, side
        self.width, self.height = settings["maxFile"], settings["maxRank"]
        self.board = frozenset((f, r) for f in range(self.width) for r in range(self.height))
        self.zones: dict[str, Table] = {}
        self.marks: dict[tuple[int, int], str] = {}
        self.kinds: dict[str, str] = {}
        self.forces = [piece.state + piece.letter for piece in start.pieces(side)]
        self.add(self.forces)

    def __getitem__(self, key: str) -> Any:
        """The side's own value, for a key that has one."""
        own = key + COLOURS[self.side]
        return self.settings[own if own in self.settings.values else key]

    def add(self, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in self.kinds:
                kind = self.settings.kind_of(key[-1])
                self.kinds[key] = self["promotedPieceType"].get(kind) if key[0] == "+" else kind
                if not self.kinds[key]:
                    refuse("promotedPieceType", f"startFen has {key}, but {key[1]} never promotes")
                self.add([*self.promotions(key), self.held_as(key)])

    def keys_of(self, kinds: Iterable[str]) -> list[str]:
        return [key for key, kind in self.kinds.items() if kind in kinds or ANY in kinds]

    def count_of(self, kind: str) -> int:
        return sum(self.kinds[key] == kind for key in self.forces)

    # Squares

    def rank(self, number: int) -> int:
        """From a count that starts at 1, at the side's own edge."""
        return self.height - number if self.side else number - 1

    def ranks(self, near: int, far: int) -> Region:
        wanted = set(map(self.rank, range(near, far + 1)))
        return frozenset(at for at in self.board if at[1] in wanted)

    def region(self, key: str) -> Region:
        if self[key] is not None:
            return self.board.intersection(self[key])
        if key == "promotionRegion":
            return self.ranks(self["promotionRank"], self.height)
        return self.ranks(self["doubleStepRankMin"], self["doubleStepRank"])

    def zone(self, name: str, region: Region) -> str:
        """The name of a zone with these squares. A rectangle is given by its ranks, so that it
        holds on another style's board too."""
        points = sorted((f, self.height - r if self.side else r + 1) for f, r in region)
        zone: Table = {"squares": [f"{chr(ord('a') + file)}{rank}" for file, rank in points]}
        if points:
            (left, near), (right, far) = points[0], points[-1]
            span, middle = right - left + 1, (self.height + 1) // 2
            is_centred = left == self.width // 2 - span // 2
            rectangle = [(f, r) for f in range(left, right + 1) for r in range(near, far + 1)]
            if is_centred and points == rectangle:
                edges = [edge - (self.height + 1) * (edge > middle) for edge in (near, far)]
                zone = {"ranks": [1, "middle"] if (near, far) == (1, middle) else edges}
                zone |= {"middle_files": span} if span < self.width else {}
        name = next((known for known, other in self.zones.items() if other == zone), name)
        self.zones[name] = zone
        return name

    # Promotion

    def _as_a_pawn(self, kind: str) -> list[str]:
        """The types that it may choose among."""
        is_pawn = kind == "pawn" or kind in self["promotionPawnTypes"]
        return self["promotionPieceTypes"] if is_pawn and self.region("promotionRegion") else []

    def _promotes(self, kind: str) -> bool:
        return bool(self["promotedPieceType"].get(kind) and self.region("promotionRegion"))

    def promotions(self, key: str) -> list[str]:
        kind = self.kinds[key]
        if len(key) > 1:
            if self._promotes(kind) or self._as_a_pawn(kind):
                refuse("promotedPieceType", f"{key} would promote again")
            if self["pieceDemotion"] and key[0] == "-":
                refuse("pieceDemotion", "a pawn with a choice of promotions cannot turn back")
            return [key[1]] if self["pieceDemotion"] and self.region("promotionRegion") else []
        if ANY in self._as_a_pawn(kind):
            refuse("promotionPieceTypes", "name each piece")
        # Such a piece is a pawn again when it is taken, so it must be told from the others.
        prefix = "-" if self["capturesToHand"] and not self["dropLoop"] else ""
        chosen = [prefix + self.settings.letters[each] for each in self._as_a_pawn(kind)]
        return [*chosen, *([f"+{key}"] if self._promotes(kind) else [])]

    def held_as(self, key: str) -> str:
        if len(key) > 1 and self["capturesToHand"] and (self["dropLoop"] or key[0] == "-"):
            pawns = [*self["promotionPawnTypes"], "pawn"]
            kind = self.kinds[key] if self["dropLoop"] else pawns[0]
            return self.settings.letters.get(kind, key[-1])
        return key[-1]

    def _promotion(self, key: str, stuck: Region) -> Table:
        kind, forms, zone = self.kinds[key], self.promotions(key), self.region("promotionRegion")
        is_pawn = kind == "pawn" or bool(self._as_a_pawn(kind))
        is_optional = not self["mandatoryPawnPromotion" if is_pawn else "mandatoryPiecePromotion"]
        if self["immobilityIllegal"] and not stuck <= (zone if forms else frozenset()):
            refuse("immobilityIllegal", f"{key} could be left with no move where it cannot promote")
        if not forms:
            if kind == "pawn" and zone and not is_optional:
                refuse("promotionPieceTypes", "a pawn must promote, and has nothing to become")
            return {}
        if is_optional and stuck and not self["immobilityIllegal"]:
            refuse("immobilityIllegal", f"{key} must promote where it could never move again")
        if is_pawn and kind != "pawn" and f"+{key}" in forms:
            refuse("promotedPieceType", f"{key} promotes both as a pawn and as a piece")
        is_limited = any(self["promotionLimit"].get(self.kinds[form]) for form in forms)
        if is_limited and forms[-1][0] == "+" and (is_pawn or not is_optional):
            refuse("promotionLimit", f"crossboard cannot limit the promotion of {key}")
        return {
            "promotes_to": forms,
            "promotion": {"optional": is_optional, "on_leaving": not is_pawn},
        }

    # Pieces

    def piece(self, key: str, enemy: "Army") -> Table:
        kind, settings = self.kinds[key], self.settings
        takes_en_passant = kind == "pawn" or kind in self["enPassantTypes"]
        usual, first = moves.split(kind, settings.moves[kind], takes_en_passant)
        rule: Table = {"name": self._name(key), "moves": usual, "moves_in": {}}
        if kind == "soldier" and self["soldierPromotionRank"] > 1:
            far = self.zone("far-ranks", self.ranks(self["soldierPromotionRank"], self.height))
            rule |= {"moves": "fW", "moves_in": {far: "sW"}, "chased_only_in": far}
        self._add_first_moves(key, rule, "fmnD" if kind == "pawn" else first, enemy)
        lines = self.region("diagonalLines")
        if lines and usual in _ON_DIAGONAL_LINES and not kind.startswith("custom"):
            rule["moves_within"] = {self.zone("palace-lines", lines): _ON_DIAGONAL_LINES[usual]}
        if kind == "janggiCannon":
            rule["never_hops"] = rule["never_takes"] = [key]
        region = self.settings.values.get(f"{kind}Region{COLOURS[self.side]}")
        if region and not self.board <= region:
            name = "palace" if kind == "king" else f"{self._name(key).replace(' ', '-')}-zone"
            rule["stays_in"] = self.zone(name, self.board & region)
        turn = -1 if self.side else 1
        steps = [(turn * x, turn * y) for x, y in (each.step for each in betza.parse(usual))]
        stuck = frozenset(
            (f, r) for f, r in self.board if all((f + x, r + y) not in self.board for x, y in steps)
        )
        letter = settings.san_letters.get(kind)
        return (
            rule
            | self._promotion(key, stuck if steps else frozenset())
            | (self._drop(key, bool(stuck)) if len(key) == 1 and self.plays_from_hand else {})
            | {
                "pawn": kind == "pawn",
                "resets_move_limit": kind != "pawn" and kind in self["nMoveRuleTypes"],
                "san_letter": letter != key and letter,
                "demotes_to": self.held_as(key) != key[-1] and self.held_as(key),
                "points": _POINTS.get(kind, 0) if self["materialCounting"] != "none" else None,
                "chase_rank": self["chasingRule"] != "none" and _CHASE_RANKS.get(kind),
            }
        )

    def _name(self, key: str) -> str:
        kind = self.kinds[key]
        if len(key) > 1 and self["pieceDemotion"] is False:
            return f"promoted {self._name(key[1])}" if key[1] in self.kinds else f"promoted {kind}"
        if kind.startswith("custom"):
            return f"piece {self.settings.letters.get(kind, key)}"
        return re.sub("[A-Z]", lambda capital: f" {capital[0].lower()}", kind)

    def _add_first_moves(self, key: str, rule: Table, first: str, enemy: "Army") -> None:
        """A step of two is a `double_step` only where it may be answered en passant."""
        homes = self.region("doubleStepRegion") if first and self["doubleStep"] else frozenset()
        turn, patterns = -1 if self.side else 1, set(betza.parse(first))
        passed = [(turn * each.step[0] // 2, turn * each.step[1] // 2) for each in patterns]
        may_be_taken = enemy.region("enPassantRegion")
        if not enemy.keys_of(["pawn", *enemy["enPassantTypes"]]):
            may_be_taken = frozenset()
        exposed = frozenset(
            (f, r) for f, r in homes if any((f + x, r + y) in may_be_taken for x, y in passed)
        )
        if may_be_taken >= self.board:
            exposed = homes
        if exposed:
            is_straight = any(p.moves and p.step == (0, 1) for p in betza.parse(rule["moves"]))
            if patterns != set(betza.parse("fmnD" if is_straight else "fmnA")):
                refuse(
                    self.kinds[key], "only a step of two that jumps nothing can be taken en passant"
                )
            rule["double_step"] = self.zone("pawn-rank", exposed)
            if f"+{key}" not in self.kinds:
                unmoved = (at for at in exposed if self.start.letter_at(self.side, *at) == key)
                self.marks |= dict.fromkeys(unmoved, "+")
        if homes - exposed:
            rule["moves_in"][self.zone("home", homes - exposed)] = first

    @cached_property
    def plays_from_hand(self) -> bool:
        holds = any(piece in self.start.hand for piece in self.start.pieces(self.side))
        return (self["pieceDrops"] or self["seirawanGating"]) and (holds or self["capturesToHand"])

    def _drop(self, key: str, may_be_stuck: bool) -> Table:
        kind, region = self.kinds[key], self.region("dropRegion")
        if kind == "pawn" and not self["promotionZonePawnDrops"]:
            region -= self.region("promotionRegion")
        if kind == "pawn" and not self["firstRankPawnDrops"]:
            region -= self.ranks(1, 1)
        if kind == "rook" and self["sittuyinRookDrop"]:
            region &= self.ranks(1, 1)
        is_limited = kind == self["dropNoDoubled"]
        if is_limited and not self["dropNoDoubledCount"]:
            region = frozenset()
        is_held = any(piece.letter == key for piece in self.start.hand)
        needs_zone = is_held if kind == "king" else region != self.board
        is_pawn_mate = kind == "shogiPawn" and self["shogiPawnDropMateIllegal"]
        return {
            "drop_zone": needs_zone and self.zone(f"{key.lower()}-drops", region),
            "per_file": is_limited and (self["dropNoDoubledCount"] or None),
            "drop_may_be_stuck": may_be_stuck and not self["immobilityIllegal"],
        } | ({"drop_may_mate": False} if is_pawn_mate else {})
