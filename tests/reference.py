"""A plain, slow move generator to hold the kernel to. It shares only the styles with it.

It knows a position only by its FEEN, keeps nothing between moves, and finds check by making each
move on a copy of the board and listing everything that the other side then attacks.
"""

from msgspec.structs import replace

import crossboard as cb
from crossboard.notation.side import opponent
from crossboard.styles import betza


def legal_moves(board):
    """As PAN."""
    position = cb.Position.parse(board.feen())
    pieces = {(at.file, at.rank): piece for at, piece in position.pieces()}
    hands = dict(zip(("first", "second"), position.hands, strict=True))
    return list(Reference(board.styles, board.width, board.height).legal(pieces, hands, board.turn))


def name(point):
    return str(cb.Square(*point))


class Reference:
    def __init__(self, styles, width, height):
        self.styles, self.width, self.height = styles, width, height
        self.points = {(file, rank) for file in range(width) for rank in range(height)}

    def style(self, piece):
        return self.styles[(piece.side == "second") != piece.foreign]

    def rule(self, piece):
        return self.style(piece).rule_of(piece)

    def mark(self, piece):
        return "" if piece.state + piece.letter in self.style(piece).pieces else piece.state

    def is_in(self, point, piece, zone):
        size = self.width, self.height
        return not zone or point in self.style(piece).zones[zone].points(
            piece.side == "second", *size
        )

    def ray(self, pieces, origin, pattern):
        """The squares that a pattern reaches, empty or not."""
        turn = 1 if pieces[origin].side == "first" else -1
        here, screen = origin, None
        for _ in range(pattern.reach):
            if any((here[0] + x * turn, here[1] + y * turn) in pieces for x, y in pattern.legs):
                return
            last, here = here, (here[0] + pattern.step[0] * turn, here[1] + pattern.step[1] * turn)
            if here not in self.points:
                return
            if not pattern.hops or (screen and (screen == last or not pattern.lands_behind_screen)):
                yield here
            if here in pieces:
                if screen or not pattern.hops:
                    return
                screen = here

    def reach(self, pieces, origin, ability):
        piece, rule = pieces[origin], self.rule(pieces[origin])
        patterns = [each for each, zone in rule.patterns() if self.is_in(origin, piece, zone)]
        if rule.double_step and (
            self.mark(piece) == "+"
            if rule.double_step == "marked"
            else self.is_in(origin, piece, rule.double_step)
        ):
            patterns += betza.parse(betza.DOUBLE_STEP)
        able = (each for each in patterns if getattr(each, ability))
        targets = (at for each in able for at in self.ray(pieces, origin, each))
        return {at for at in targets if self.is_in(at, piece, rule.stays_in)}

    def along(self, pieces, origin, moves):
        return {at for each in betza.parse(moves) for at in self.ray(pieces, origin, each)}

    def is_attacked(self, pieces, target, side):
        may_not_face = target in pieces and self.rule(pieces[target]).may_not_face
        return any(
            target in self.reach(pieces, at, "captures")
            or target in self.along(pieces, at, self.rule(piece).captures_in_place)
            or (
                may_not_face
                and self.rule(piece).may_not_face
                and target in self.along(pieces, at, "vR")
            )
            for at, piece in pieces.items()
            if piece.side == side
        )

    def in_check(self, pieces, side):
        royals = (at for at, each in pieces.items() if each.side == side and self.rule(each).royal)
        return any(self.is_attacked(pieces, at, opponent(side)) for at in royals)

    def is_prey(self, piece, side):
        return piece and piece.side != side and not self.rule(piece).royal

    def can_move_from(self, point, piece):
        rule = self.rule(piece)
        texts = rule.moves, *rule.moves_in.values(), rule.captures_in_place
        steps = {replace(each, hops=False) for text in texts for each in betza.parse(text)}
        return any(next(self.ray({point: piece}, point, each), None) for each in steps)

    def legal(self, pieces, hands, side):
        for text, after, dropped in self.candidates(pieces, hands[side], side):
            if self.in_check(after, side):
                continue
            if (
                dropped
                and not self.rule(dropped).drop_may_mate
                and self.in_check(after, opponent(side))
            ):
                # No pawn can be taken en passant after a drop.
                later = {
                    at: p
                    for at, p in after.items()
                    if self.mark(p) == "-" and self.rule(p).double_step
                }
                after |= {at: replace(piece, state="") for at, piece in later.items()}
                left = hands | {side: {**hands[side], dropped: hands[side][dropped] - 1}}
                if not any(self.legal(after, left, opponent(side))):
                    continue
            yield text

    def candidates(self, pieces, hand, side):
        """Each action's text, the board after it, and the piece that it drops."""
        own = [at for at, piece in pieces.items() if piece.side == side]
        struck = set()
        for at in own:
            piece, rule = pieces[at], self.rule(pieces[at])
            yield from self.movements(pieces, at)
            yield from self.castlings(pieces, at)
            struck |= self.along(pieces, at, rule.captures_in_place)
            for key in rule.transforms_to if self.is_in(at, piece, rule.transforms_in) else ():
                new = replace(piece, letter=key[-1], state=key[:-1])
                yield f"{name(at)}={new}", pieces | {at: new}, None
        for at in struck:
            if self.is_prey(pieces.get(at), side):
                yield f"+{name(at)}", without(pieces, at), None
        actions = self.styles[side == "second"].actions
        for piece in hand:
            if hand[piece] and piece.side == side and not piece.state:
                yield from self.drops(pieces, piece, actions)
        if actions.pass_:
            yield "...", pieces, None

    def movements(self, pieces, origin):
        piece, rule = pieces[origin], self.rule(pieces[origin])
        found = {at: ("-", at) for at in self.reach(pieces, origin, "moves") if at not in pieces}
        for at in self.reach(pieces, origin, "captures"):
            if self.is_prey(pieces.get(at), piece.side):
                found[at] = "+", at
        for at in self.reach(pieces, origin, "en_passant") - pieces.keys():
            behind = at[0], at[1] + (-1 if piece.side == "first" else 1)
            pawn = pieces.get(behind)
            if (
                self.is_prey(pawn, piece.side)
                and self.mark(pawn) == "-"
                and self.rule(pawn).double_step
            ):
                found[at] = "~", behind
        promotion = self.style(piece).promotion
        for target, (sign, taken) in found.items():
            text, rest = f"{name(origin)}{sign}{name(target)}", without(pieces, origin, taken)
            ends = [target, origin] if promotion.on_leaving else [target]
            promotes = rule.promotes_to and any(
                self.is_in(at, piece, promotion.zone) for at in ends
            )
            for key in rule.promotes_to if promotes else ():
                new = replace(piece, letter=key[-1], state=key[:-1])
                yield f"{text}={new}", rest | {target: new}, None
            if not promotes or (promotion.optional and self.can_move_from(target, piece)):
                yield text, rest | {target: piece}, None

    def castlings(self, pieces, origin):
        king, (file, rank) = pieces[origin], origin
        kind = self.style(king).castling
        if not (kind and self.rule(king).royal) or self.in_check(pieces, king.side):
            return
        for at, rook in pieces.items():
            may_castle = self.mark(rook) and self.rule(rook).castles and self.style(rook).castling
            if not (may_castle and rook.side == king.side and at[1] == rank):
                continue
            step = 1 if at[0] > file else -1
            landing = file + 2 * step if kind == "two-files" else 6 if step > 0 else 2
            rest = without(pieces, origin, at)
            files = file, at[0], landing, landing - step
            crossed = range(min(file, landing) + 1, max(file, landing))
            if (
                (kind == "onto-rook" or abs(at[0] - file) > 2)
                # A king that can leap to the square anyway is taken to do just that.
                and (
                    kind == "onto-rook"
                    or (landing, rank) not in self.reach(pieces, origin, "moves")
                )
                and not any((each, rank) in rest for each in range(min(files), max(files) + 1))
                and not any(
                    self.is_attacked(without(pieces, origin), (each, rank), opponent(king.side))
                    for each in crossed
                )
            ):
                target = (landing, rank) if kind == "two-files" else at
                after = rest | {(landing, rank): king, (landing - step, rank): rook}
                yield f"{name(origin)}~{name(target)}", after, None

    def drops(self, pieces, piece, actions):
        rule = self.rule(piece)
        fellows = (at for at, p in pieces.items() if p.side == piece.side and self.rule(p) is rule)
        taken_files = {at[0] for at in fellows if rule.one_per_file}
        for at in self.points:
            there = pieces.get(at)
            if (
                (
                    actions.drop_capture and self.is_prey(there, piece.side)
                    if there
                    else actions.drop
                )
                and not rule.royal
                and at[0] not in taken_files
                and self.is_in(at, piece, rule.drop_zone)
                and self.is_in(at, piece, rule.stays_in)
                and self.can_move_from(at, piece)
            ):
                yield f"{piece}{'.' if there else '*'}{name(at)}", pieces | {at: piece}, piece


def without(pieces, *points):
    return {at: piece for at, piece in pieces.items() if at not in points}
