"""Turns a pair of styles and a board size into the kernel's tables."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product

from msgspec.structs import replace

from crossboard.kernel import codes, moves
from crossboard.kernel.tables import Tables
from crossboard.notation import SIDES, Piece
from crossboard.styles import betza
from crossboard.styles.pairing import Pairing, action_kinds, changed_to
from crossboard.styles.schema import LosingAll, PieceRule, Style
from crossboard.styles.starts import starts_with_royal

_BY_PIECE = (
    "flags kind identity first_pattern end_pattern after_move in_hand promotions spellings "
    "promotion_zone mobile_zone drop_zone transforms transform_zone double_step_zone "
    "never_hops never_takes first_move_lost_to file_limit promotion_limit castling_files points "
    "chase_rank chase_zone double_steps near_promotion unmarked first_careful"
)
_BY_PATTERN = "pattern_flags pattern_step pattern_reach pattern_legs pattern_from pattern_to"
_IN_BYTES = "zones", "bears_on_royal"
_FACING = {False: "", True: "vR", "files-and-ranks": "R"}
_BY_NAME = "never_hops", "never_takes", "first_move_lost_to"
_OPERATORS = {
    "static-capture": moves.STRIKE,
    "drop": moves.DROP,
    "drop-capture": moves.DROP_CAPTURE,
    "transform": moves.TRANSFORM,
    "pass": moves.PASS,
}

Pattern = tuple[int, int, int, tuple[int, ...], int, int]
"""As `_BY_PATTERN` names them: flags, step, reach, legs, and the zones that it goes between."""


@lru_cache(maxsize=64)
def compile_tables(pairing: Pairing, width: int, height: int, foreign: bool) -> Tables:
    """`foreign` is whether any piece moves in the other side's style; most games need not know."""
    return _Compiler(pairing, width, height, foreign).compile()


def _bits(*flags: tuple[int, object]) -> int:
    return sum(bit for bit, wanted in flags if wanted)


class _Compiler:
    def __init__(self, pairing: Pairing, width: int, height: int, foreign: bool) -> None:
        self.pairing, self.width, self.height, self.foreign = pairing, width, height, foreign
        self.squares = {codes.cell(file, rank) for file in range(width) for rank in range(height)}
        self.columns = {name: [0] * codes.PIECES for name in _BY_PIECE.split()}
        self.columns |= {name: [0] for name in _BY_PATTERN.split()}
        self.columns |= {
            "lists": [0],
            "zones": [1] * codes.CELLS,
            "patterns_to": [0] * codes.DELTAS,
        }
        self.columns["delta_base"] = [codes.NO_DELTA] * codes.PIECES
        self.material = [0] * codes.PIECES
        self.known_lists: dict[tuple[int, ...], int] = {(): 0}
        self.known_zones: dict[frozenset[int], int] = {}
        self.kinds: dict[tuple[int, str, str], dict[str, int]] = {}
        self.deltas: list[tuple[int, bool, int, set[int]]] = []
        self.sparing: list[tuple[int, Style, PieceRule]] = []
        self.attack_groups = [0] * codes.DELTAS
        self.groups_through = [0] * 2 * codes.DELTAS
        self.directions: tuple[dict[int, int], dict[int, int]] = {}, {}
        self.patterns: tuple[list[Pattern], list[Pattern]] = [], []

    def compile(self) -> Tables:
        pairing = self.pairing
        for side, foreign in product((0, 1), (False, True)[: 1 + self.foreign]):
            style = pairing.styles[side != foreign]
            letters = {key[-1] for key in style.pieces}
            letters.update(*(rule.also_written for rule in style.pieces.values()))
            for letter, state, caret in product(sorted(letters), ("", "+", "-"), (False, True)):
                piece = Piece(letter, SIDES[side], state, caret, foreign)
                if key := style.key_of(piece):
                    self._add_piece(piece, side, style, key)
        for side in 0, 1:
            self._add_side(side)
            self._add_rules(side)
        self._add_spared()
        self._add_bearings()
        self._add_counting()
        tables = Tables()
        for name, values in self.columns.items():
            setattr(tables, name, array("B" if name in _IN_BYTES else "i", values))
        for name in "material", "attack_groups", "groups_through":
            setattr(tables, name, array("q", getattr(self, name)))
        tables.has_hoppers = any(flags & codes.HOPS for flags in self.columns["pattern_flags"])
        tables.width, tables.height = self.width, self.height
        tables.repetitions = pairing.repetition.automatic or 0
        tables.move_limit = pairing.move_limit.automatic or 0
        tables.rules = self.columns["side_rules"][0] | self.columns["side_rules"][1]
        tables.has_count = pairing.counting is not None
        tables.counts_from_zero = bool(pairing.counting and pairing.counting.from_zero)
        tables.count_limit = (pairing.counting and pairing.counting.board) or 0
        tables.count_from = (pairing.counting and pairing.counting.from_pieces) or 0
        tables.counts_points = pairing.points is not None
        tables.second_half_points = round(2 * pairing.points.second_gets) if pairing.points else 0
        tables.minds_material = pairing.draws_dead_positions
        first, second = (style.endings for style in pairing.styles)
        tables.may_not_check_on = first.perpetual_check | second.perpetual_check << 1
        tables.may_not_chase_on = first.perpetual_chase | second.perpetual_chase << 1
        return tables

    # Pieces

    def _add_piece(self, piece: Piece, side: int, style: Style, key: str) -> None:
        rule, code = style.pieces[key], codes.piece_code(piece)
        if (side, style.name, key) not in self.kinds:
            self.kinds[side, style.name, key] = self._add_kind(side, style, rule)
        kind = self.kinds[side, style.name, key]
        mark = "" if len(key) > 1 else piece.state
        flags = self._piece_flags(style, rule, mark)
        goal = self.pairing.styles[side].endings.goal
        if goal and key in goal.pieces and style is self.pairing.styles[side]:
            flags |= codes.SEEKS_GOAL
        if rule.never_hops or rule.never_takes or rule.first_move_lost_to:
            self.sparing.append((code, style, rule))

        def as_each(keys: Iterable[str]) -> int:
            return self._list(codes.piece_code(changed_to(piece, each)) for each in keys)

        stands_for_right = flags & (codes.ONE_PLY_MARK | codes.ROOK_MARK | codes.GATE_MARK)
        stands_for_right |= bool(rule.first_move) and mark == "+"
        loses_mark = mark and (style.prefixes == "lost-on-move" or stands_for_right)
        droppable = self.pairing.styles[side].plays_from_hand and not piece.state
        is_apart = flags & codes.PROMOTES_APART
        named = rule.san_letter if rule.san_letter in style.pieces else key
        row = kind | {
            "flags": flags,
            "identity": self._identity(piece, style, key, flags),
            "unmarked": codes.piece_code(changed_to(replace(piece, royal=False), named)),
            "after_move": codes.piece_code(replace(piece, state="")) if loses_mark else code,
            "in_hand": codes.piece_code(self.pairing.as_held(piece)),
            "promotions": as_each(() if is_apart else rule.promotes_to),
            "spellings": as_each(rule.promotion_also_written),
            "transforms": as_each(rule.promotes_to if is_apart else rule.transforms_to),
            "promotion_limit": style.promotion.limits.get(key, 0),
            "drop_zone": kind["drop_zone"]
            if droppable and (rule.drop_zone or not rule.royal)
            else 0,
        }
        for name, value in row.items():
            self.columns[name][code] = value
        self.material[code] = _bits(
            (1 << codes.MAJORS, not flags & (codes.ROYAL | codes.MINOR)),
            (1 << codes.PAWNS, rule.pawn),
        )

    def _identity(self, piece: Piece, style: Style, key: str, flags: int) -> int:
        """The piece without the marks that change nothing in play. Makruk's promoted pawn is a
        met in all but name, while crazyhouse's queen is a pawn again when it is taken."""
        rule = style.pieces[key]
        twin = None if style.captures.change_side else style.pieces.get(rule.san_letter or "")
        looks = twin and {key: getattr(twin, key) for key in ("name", "glyph", "first_move")}
        if twin and looks and twin == replace(rule, **looks, san_letter=None):
            key = rule.san_letter or key
        prefix = "+" if flags & codes.UNMOVED else key[:-1]
        is_foreign = piece.foreign and self.pairing.styles[0] is not self.pairing.styles[1]
        return codes.piece_code(Piece(key[-1], piece.side, prefix, foreign=is_foreign))

    def _piece_flags(self, style: Style, rule: PieceRule, mark: str) -> int:
        promotion, is_king = style.promotion_of(rule), style.is_castling_king(rule)
        is_checked = rule.royal and not rule.may_be_taken
        return _bits(
            (codes.ROYAL, rule.royal),
            (codes.NEVER_TAKEN, is_checked and style.royals in ("one", "each")),
            (codes.LAST_NEVER_TAKEN, is_checked and style.royals in ("last", "duple")),
            (codes.GATE_MARK, mark == "+" and style.actions.gate and not rule.double_step),
            (codes.RESETS_MOVE_LIMIT, rule.pawn or rule.resets_move_limit),
            (codes.MAY_NOT_FACE, rule.may_not_face),
            (codes.ROOK_MARK, mark and rule.castles and style.castling and not is_king),
            (codes.PAWN, rule.pawn),
            (codes.MINOR, rule.minor or rule.stays_in),
            (codes.DOUBLE_STEPS, rule.double_step),
            (codes.UNMOVED, mark == "+" and (rule.double_step == "marked" or rule.first_move)),
            (codes.TAKES_EN_PASSANT, any(pattern.en_passant for pattern, _ in rule.patterns())),
            (codes.JUST_PASSED, mark == "-" and rule.double_step and not rule.royal),
            (codes.ONE_PLY_MARK, mark == "-" and (rule.double_step or rule.royal)),
            (codes.KING_MARK, mark == "+" and is_king),
            (codes.LIMITED_ON_FILE, rule.file_limit),
            (codes.DROP_MAY_NOT_MATE, not rule.drop_may_mate),
            (codes.PASSES_UNPROMOTED, not promotion.en_passant),
            (codes.MAY_DECLINE, promotion.optional),
            (codes.PROMOTES_ON_LEAVING, promotion.on_leaving),
            (codes.CASTLES_TWO_FILES, is_king and style.castling == "two-files"),
            (codes.CASTLES_ONTO_ROOK, is_king and style.castling == "onto-rook"),
            (codes.CASTLES_TO_FILE, is_king and style.castling == "to-file"),
            (codes.PROMOTES_APART, rule.promotes_to and style.promotion.own_turn),
            (codes.LAST_PROMOTES_ANYWHERE, rule.promotes_to and style.promotion.last_anywhere),
            (codes.PROMOTES_QUIETLY, rule.promotes_to and not style.promotion.may_attack),
        )

    def _add_kind(self, side: int, style: Style, rule: PieceRule) -> dict[str, int]:
        """What all the spellings of one piece share."""
        patterns = list(dict.fromkeys(self._patterns(side, style, rule)))
        self.patterns[side].extend(patterns)
        by_delta = defaultdict(list)
        first = len(self.columns["pattern_step"])
        for number, (flags, step, reach, legs, origins, targets) in enumerate(patterns, first):
            self._add_row(_BY_PATTERN, flags, step, reach, self._list(legs), origins, targets)
            for distance in range(1, reach + 1):
                by_delta[step * distance].append(number)
        base = len(self.columns["patterns_to"]) + codes.NO_DELTA
        self.columns["patterns_to"] += [0] * codes.DELTAS
        all_flags = self.columns["pattern_flags"]
        careful = [at for at in range(first, len(all_flags)) if all_flags[at] & codes.CONDITIONS]
        for delta, numbers in by_delta.items():
            self.columns["patterns_to"][base + delta] = self._list(numbers)
            for one, other in combinations(numbers, 2):
                if all_flags[one] & all_flags[other] & (codes.MOVES | codes.CAPTURES):
                    careful.append(one)
        self._add_attack_groups(side, patterns)
        self.deltas.append((side, rule.royal, base, set(by_delta)))
        steps = {pattern[1] for pattern in patterns}
        mobile = {cell for cell in self.squares if any(cell + s in self.squares for s in steps)}
        droppable = (self.squares if rule.drop_may_be_stuck else mobile).intersection(
            self._cells(side, style, rule.stays_in), self._cells(side, style, rule.drop_zone)
        )
        is_apart = rule.promotes_to and style.promotion.own_turn
        zone = style.promotion_of(rule).zone
        transforms_in = zone if is_apart else rule.transforms_in
        promotes_in = self._cells(side, style, zone) if rule.promotes_to else set()
        steps_from = rule.double_step if rule.double_step != "marked" else None
        left, right = (ord(file) - ord("a") for file in style.castling_files)
        return {
            "kind": len(self.kinds) + 1,
            "first_pattern": first,
            "first_careful": min(careful, default=len(all_flags)),
            "end_pattern": first + len(patterns),
            "delta_base": base,
            "promotion_zone": self._zone(promotes_in),
            "near_promotion": self._zone({at - d for at in promotes_in for d in (0, *by_delta)}),
            "mobile_zone": self._zone(mobile),
            "drop_zone": self._zone(droppable),
            "transform_zone": self._named_zone(side, style, transforms_in),
            "double_step_zone": self._named_zone(side, style, steps_from) or self._zone(set()),
            "double_steps": self._list(
                (x + y * codes.ROW) * (-1 if side else 1)
                for x, y in (each.legs[0] for each in rule.double_steps())
            ),
            "file_limit": rule.file_limit,
            "castling_files": left + codes.ROW * right,
            "points": 0 if rule.royal else rule.points,
            "chase_rank": rule.chase_rank or 0,
            "chase_zone": self._named_zone(side, style, rule.chased_only_in),
        }

    def _add_attack_groups(self, side: int, patterns: list[Pattern]) -> None:
        groups = [0] * codes.DELTAS
        directions = self.directions[side]
        for flags, step, reach, legs, _, _ in patterns:
            if not flags & codes.ATTACKS:
                continue
            group = directions.setdefault(step, len(directions)) % codes.DIRECTION_GROUPS
            one = 1 << group * codes.GROUP_WIDTH
            for distance in range(1, reach + 1):
                groups[codes.NO_DELTA + step * distance] |= one
                for leg in 0, *legs:
                    offset = codes.NO_DELTA + leg - step * distance
                    self.groups_through[side * codes.DELTAS + offset] |= (
                        one << codes.GROUP_WIDTH
                    ) - one
        self.attack_groups += groups

    def _patterns(self, side: int, style: Style, rule: PieceRule) -> Iterator[Pattern]:
        def placed(
            pattern: betza.MovePattern, flags: int, origins: str | None, targets: str | None
        ) -> Pattern:
            turn = -1 if side else 1
            step, *legs = (turn * (x + y * codes.ROW) for x, y in (pattern.step, *pattern.legs))
            flags |= _bits(
                (codes.HOPS, pattern.hops),
                (codes.LANDS_BEHIND, pattern.lands_behind_screen),
                (codes.LAME, legs),
                (codes.ZONED, origins or targets),
                (codes.SPARES, rule.never_takes or (rule.never_hops and pattern.hops)),
            )
            reach = min(pattern.reach, betza.UNLIMITED // max(map(abs, pattern.step)))
            start, end = (self._named_zone(side, style, zone) for zone in (origins, targets))
            if pattern.keeps_to_zone:
                end = self._zone(
                    self._cells(side, style, origins) & self._cells(side, style, targets)
                )
            return flags, step, reach, tuple(legs), start, end

        # A royal piece whose capture would blow it up has none, and so gives no check.
        may_capture = not (rule.royal and self.pairing.styles[side].captures.explode)
        for pattern, zone in rule.patterns():
            abilities = _bits(
                (codes.MOVES, pattern.moves),
                (codes.CAPTURES, pattern.captures and may_capture),
                (codes.PASSING, pattern.en_passant),
            )
            yield placed(pattern, abilities, zone, rule.stays_in)
        for pattern in betza.parse(rule.captures_in_place):
            yield placed(pattern, codes.STRIKES, None, None)
        for pattern in betza.parse(_FACING[rule.may_not_face]):
            yield placed(pattern, codes.FACES, None, None)
        for pattern in betza.parse(rule.first_move):
            abilities = _bits((codes.MOVES, pattern.moves), (codes.CAPTURES, pattern.captures))
            yield placed(pattern, abilities | codes.NEEDS_UNMOVED, None, rule.stays_in)
        for pattern in rule.double_steps():
            if rule.double_step == "marked":
                yield placed(pattern, codes.MOVES | codes.NEEDS_UNMOVED, None, rule.stays_in)
            else:
                yield placed(pattern, codes.MOVES, rule.double_step, rule.stays_in)

    # Sides

    def _add_side(self, side: int) -> None:
        styles = self.pairing.styles
        kinds = action_kinds(styles[side], styles[1 - side] if self.foreign else None)
        zones = enumerate(self.columns["drop_zone"])
        needed = self.columns.setdefault("ability_needed", [])
        needed.append(codes.MOVES)
        for piece, flags in enumerate(self.columns["flags"][1:], 1):
            is_prey = codes.is_of(piece, 1 - side) and not flags & codes.NEVER_TAKEN
            needed.append(codes.CAPTURES if is_prey else 0)
        self._add_row(
            "passing_steps droppable gated operators",
            self._list({each[1] for each in self.patterns[side] if each[0] & codes.PASSING}),
            self._list(piece for piece, zone in zones if zone and codes.side_of(piece) == side),
            self._list(
                codes.piece_code(Piece(each, SIDES[side])) for each in styles[side].actions.gate
            ),
            _bits(*((1 << operator, kind in kinds) for kind, operator in _OPERATORS.items())),
        )

    def _add_rules(self, side: int) -> None:
        pairing = self.pairing
        style, other = pairing.styles[side], pairing.styles[1 - side]
        endings, goal, losing_all = style.endings, style.endings.goal, style.endings.losing_all
        in_play = (style, other)[: 1 + self.foreign]
        pieces = [rule for each in in_play for rule in each.pieces.values()]
        royals = [rule for rule in pieces if rule.royal]
        is_mortal = any(rule.may_be_taken for rule in royals)
        has_explosions = style.captures.explode or other.captures.explode
        limits = any(each.promotion.limits or not each.promotion.may_attack for each in in_play)
        checks = endings.checks if other.royal_key else None
        rules = _bits(
            (codes.EXPLODES, style.captures.explode),
            (codes.MAY_NOT_CHECK, not style.actions.may_check),
            (codes.LIMITS_PROMOTION, limits),
            (codes.DROPS_ROYAL, style.drops and any(rule.drop_zone for rule in royals)),
            (
                codes.MAY_LOSE_ROYAL,
                is_mortal or (has_explosions and starts_with_royal(style, side)),
            ),
            (codes.MUST_CAPTURE, style.captures.compulsory),
            (codes.MUST_DROP, style.actions.must_drop),
            (codes.COUNTS_CHECKS, checks),
            (codes.HAS_GOAL, goal),
            (codes.GOAL_MUST_BE_SAFE, goal and goal.unattacked),
            (codes.GOAL_MAY_BE_EQUALLED, pairing.second_may_equal),
            (codes.WINS_BY_BARING, endings.bare_king),
            (codes.LOSES_WITH_A_KIND, losing_all and losing_all.result == "loss"),
            (codes.WINS_WITH_A_KIND, losing_all and losing_all.result == "win"),
            (codes.HAS_BIKJANG, pairing.bikjang),
            (codes.ENDS_ON_PASSES, pairing.two_passes),
            (codes.WINS_WITH_NO_MOVE, endings.stalemate == "win"),
            (codes.FEWER_PIECES_WIN, endings.stalemate_by_count),
            (codes.SEVERAL_ROYALS, any(each.royals != "one" for each in in_play)),
            (codes.DUPLE_CHECK, style.royals == "duple"),
            (codes.DROPS_PROMOTED, style.actions.drop_promoted),
            (codes.DROP_MAY_NOT_CHECK, not style.actions.drop_may_check),
            (codes.HAS_GATES, style.actions.gate),
            (codes.HAS_FIRST_MOVES, any(rule.first_move for rule in pieces)),
            (codes.RESETS_IF_IRREVERSIBLE, endings.move_limit.irreversible),
            (codes.KING_IS_NOT_ROYAL, any(rule.castling_king for rule in pieces)),
        )
        royal = style.royal_key and Piece.parse(style.royal_key).for_side(SIDES[side])
        vital = [
            self.kinds[side, style.name, key]["kind"] for key in (losing_all or LosingAll()).pieces
        ]
        loser = endings.repetition.loser
        loser = loser if loser in ("repeater", "other") else pairing.repetition.loser
        self._add_row(
            "side_rules royal goal_zone checks_to_win vital_kinds vital_floor "
            "declaration_zone repetition_winner",
            rules,
            codes.piece_code(royal) if royal else 0,
            self._named_zone(side, style, goal.zone if goal else None),
            checks or 0,
            self._list(vital or [codes.ALL_KINDS]),
            losing_all.but if losing_all else 0,
            self._named_zone(side, style, style.promotion.zone if endings.declaration else None),
            {None: codes.DRAWN, "first": 1, "second": 0, "repeater": 1 - side, "other": side}[
                loser
            ],
        )

    def _add_spared(self) -> None:
        """A list of pieces stands for those of either style that have their names."""
        styles = {style.name: style for style in self.pairing.styles}
        for (code, style, rule), column in product(self.sparing, _BY_NAME):
            names = {style.pieces[key].name for key in getattr(rule, column)}
            self.columns[column][code] = self._list(
                row["kind"]
                for (_, owner, key), row in self.kinds.items()
                if styles[owner].pieces[key].name in names
            )

    def _add_bearings(self) -> None:
        """`deltas` has each kind's side, whether it is royal, its base, and how far it may go."""
        bears = self.columns["bears_on_royal"] = [0] * len(self.columns["patterns_to"])
        for side, _, base, deltas in self.deltas:
            royal = {0}.union(*(each[3] for each in self.deltas if each[:2] == (1 - side, True)))
            for delta in {far - step for far in deltas for step in royal}:
                if abs(delta) < codes.NO_DELTA:
                    bears[base + delta] = 1

    def _add_counting(self) -> None:
        """A row for each side's piece: the kernel counts only the stronger side's."""
        rows = self.columns["count_rows"] = []
        for key, count, limit in self.pairing.counting.pieces if self.pairing.counting else ():
            for side, style in enumerate(self.pairing.styles):
                rows += self.kinds[side, style.name, key]["kind"], count, limit
        rows.append(0)

    # Storage

    def _add_row(self, names: str, *values: int) -> None:
        for name, value in zip(names.split(), values, strict=True):
            self.columns.setdefault(name, []).append(value)

    def _list(self, items: Iterable[int]) -> int:
        key = tuple(items)
        if key not in self.known_lists:
            self.known_lists[key] = len(self.columns["lists"])
            self.columns["lists"] += *key, 0
        return self.known_lists[key]

    def _cells(self, side: int, style: Style, zone: str | None) -> set[int]:
        if zone is None:
            return self.squares
        points = style.zones[zone].points(side, self.width, self.height)
        return {codes.cell(*point) for point in points}

    def _named_zone(self, side: int, style: Style, zone: str | None) -> int:
        return self._zone(self._cells(side, style, zone)) if zone else 0

    def _zone(self, cells: set[int]) -> int:
        key = frozenset(cells)
        if key not in self.known_zones:
            self.known_zones[key] = len(self.columns["zones"])
            self.columns["zones"] += [cell in key for cell in range(codes.CELLS)]
        return self.known_zones[key]
