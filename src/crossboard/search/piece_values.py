"""What each piece is worth, worked out from how it moves on the board in play."""

from statistics import fmean

from crossboard.kernel import codes
from crossboard.notation import SIDES
from crossboard.rules.setup import Setup

_EMPTY = 0.7  # the chance that a square is empty
_SCREEN_SERVES = 0.7  # a piece that hops cannot choose its screens
_COLOUR_BOUND = 0.92
_FORWARD, _SIDEWAYS, _BACKWARD = 1.25, 0.95, 0.78


class Kind:
    """One side's piece, in all its spellings. `reach` is how many squares it commands on a board
    that is partly full, and `value` is in hundredths of a chess pawn."""

    def __init__(self, setup: Setup, spellings: list[int]) -> None:
        self.spellings, code = spellings, spellings[0]
        piece, tables = codes.piece_of(code), setup.tables
        self.side, self.style = SIDES.index(piece.side), setup.pairing.style_of(piece)
        self.key = self.style.key_of(piece) or piece.letter
        self.rule = self.style.pieces[self.key]
        self._tables, size = tables, (setup.width, setup.height)
        self._board = {codes.cell(file, rank) for file in range(size[0]) for rank in range(size[1])}
        self._patterns = range(tables.first_pattern[code], tables.end_pattern[code])
        squares = self._board
        if self.rule.stays_in:
            zone = self.style.zones[self.rule.stays_in]
            squares = {codes.cell(*point) for point in zone.points(self.side, *size)} or squares
        reach = {square: self._reach_from(square) for square in sorted(squares)}
        self.reach = fmean(reach.values())
        self.value, self.far_gain = self._value_of(self.reach), 0.0
        if self.rule.moves_in:  # A soldier gains by crossing the river.
            halves: tuple[list[float], list[float]] = [], []
            for square, each in reach.items():
                halves[(2 * codes.rank_of(square) >= size[1]) != self.side].append(each)
            near, far = (self._value_of(fmean(half or [self.reach])) for half in halves)
            self.value, self.far_gain = near, far - near
        self.promotion_gain = 0.0

    def _value_of(self, reach: float) -> float:
        """The line through the knight, rook and queen of chess."""
        steps = [pattern.step for pattern, _ in self.rule.patterns()]
        is_colour_bound = all((file + rank) % 2 == 0 for file, rank in steps)
        return (55 * reach + 0.9 * reach**2) * (_COLOUR_BOUND if is_colour_bound else 1)

    def _reach_from(self, origin: int) -> float:
        tables, total = self._tables, 0.0
        for pattern in self._patterns:
            flags, step = tables.pattern_flags[pattern], tables.pattern_step[pattern]
            if flags & codes.FACES or not tables.zones[tables.pattern_from[pattern] + origin]:
                continue
            ranks = round(step / codes.ROW) * (-1 if self.side else 1)
            use = bool(flags & codes.MOVES) + 2 * bool(flags & (codes.CAPTURES | codes.STRIKES))
            weight = use / 3 * (_FORWARD if ranks > 0 else _BACKWARD if ranks else _SIDEWAYS)
            for between in range(tables.pattern_reach[pattern]):
                target = origin + step * (between + 1)
                if target not in self._board:
                    break
                chance = _EMPTY**between * (_EMPTY if flags & codes.LAME else 1)
                if flags & codes.HOPS:
                    screens = min(between, 1) if flags & codes.LANDS_BEHIND else between
                    chance *= screens * (1 - _EMPTY) / _EMPTY * _SCREEN_SERVES
                total += weight * chance * tables.zones[tables.pattern_to[pattern] + target]
        return total


def kinds_of(setup: Setup) -> dict[int, Kind]:
    """By the kernel's number for each."""
    spellings: dict[int, list[int]] = {}
    for code, number in enumerate(setup.tables.kind):
        if number:
            spellings.setdefault(number, []).append(code)
    kinds = {number: Kind(setup, each) for number, each in spellings.items()}
    plain = {(kind.side, kind.style, kind.key): kind.value for kind in kinds.values()}
    for kind in kinds.values():
        style = kind.style
        if kind.rule.promotes_to and (name := style.promotion_of(kind.rule).zone):
            best = max(plain[kind.side, style, key] for key in kind.rule.promotes_to)
            zone = style.zones[name].points(kind.side, setup.width, setup.height)
            # A wide zone is soon reached, and sooner by a strong piece.
            chance = 2.5 * (len(zone) / setup.width / setup.height) ** 2 * min(kind.value / 200, 1)
            kind.promotion_gain = max(best - kind.value, 0)
            kind.value += min(chance, 0.5) * kind.promotion_gain
    return kinds
