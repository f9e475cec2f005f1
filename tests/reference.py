"""A plain, slow move generator to hold the kernel to. It shares only the styles with it.

It knows a position only by its FEEN, keeps nothing between moves, and finds check by making each
move on a copy of the board and listing everything that the other side then attacks.
"""

from msgspec.structs import replace

import crossboard as cb
from crossboard.notation.side import opponent
from crossboard.styles import betza
from crossboard.styles.starts import starts_with_royal


def legal_moves(board):
    """As PAN. It does not know when a goal has ended the game."""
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
            if self.spares(pieces, origin, "never_hops", screen):
                return
            is_reached = not pattern.hops or (
                screen and (screen == last or not pattern.lands_behind_screen)
            )
            if is_reached and not self.spares(pieces, origin, "never_takes", here):
                yield here
            if here in pieces:
                if screen or not pattern.hops:
                    return
                screen = here

    def spares(self, pieces, origin, key, point):
        style, keys = self.style(pieces[origin]), getattr(self.rule(pieces[origin]), key)
        return point in pieces and any(
            style.pieces[each].name == self.rule(pieces[point]).name for each in keys
        )

    def own_style(self, side):
        return self.styles[side == "second"]

    def royal(self, pieces, side):
        royals = (at for at, each in pieces.items() if each.side == side and self.rule(each).royal)
        return next(royals, None)

    def reach(self, pieces, origin, ability):
        piece, rule = pieces[origin], self.rule(pieces[origin])
        if ability == "captures" and rule.royal and self.own_style(piece.side).captures.explode:
            return set()
        patterns = [
            (each, zone) for each, zone in rule.patterns() if self.is_in(origin, piece, zone)
        ]
        if rule.double_step and (
            self.mark(piece) == "+"
            if rule.double_step == "marked"
            else self.is_in(origin, piece, rule.double_step)
        ):
            patterns += [(each, None) for each in rule.double_steps()]
        targets = (
            at
            for each, zone in patterns
            if getattr(each, ability)
            for at in self.ray(pieces, origin, each)
            if not each.keeps_to_zone or self.is_in(at, piece, zone)
        )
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
        at = self.royal(pieces, side)
        return at is not None and self.is_unsafe(pieces, at, pieces[at])

    def is_unsafe(self, pieces, point, royal):
        enemy = opponent(royal.side)
        other = self.royal(pieces, enemy)
        is_shielded = self.own_style(enemy).captures.explode and other in around(point)
        return not (self.rule(royal).may_be_taken or is_shielded) and self.is_attacked(
            pieces, point, enemy
        )

    def are_facing(self, pieces):
        ours, theirs = self.royal(pieces, "first"), self.royal(pieces, "second")
        if not (all(style.endings.bikjang for style in self.styles) and ours and theirs):
            return False
        return theirs in self.along(pieces, ours, "vR")

    def is_prey(self, piece, side):
        rule = piece and self.rule(piece)
        return piece and piece.side != side and (rule.may_be_taken or not rule.royal)

    def can_move_from(self, point, piece):
        rule = self.rule(piece)
        texts = rule.moves, *rule.moves_in.values(), rule.captures_in_place
        steps = {replace(each, hops=False) for text in texts for each in betza.parse(text)}
        return any(next(self.ray({point: piece}, point, each), None) for each in steps)

    def legal(self, pieces, hands, side):
        style, found = self.own_style(side), list(self.lawful(pieces, hands, side))
        drops = [text for text, _, dropped in found if dropped and style.actions.must_drop]
        captures = [text for text, takes, _ in found if takes and style.captures.compulsory]
        return drops or captures or [text for text, _, _ in found]

    def exploded(self, pieces, centre):
        return {
            at: piece
            for at, piece in pieces.items()
            if at != centre and (at not in around(centre) or self.rule(piece).pawn)
        }

    def breaks_a_rule(self, pieces, after, side, text):
        enemy, action = opponent(side), cb.Action.parse(text)
        if self.are_facing(pieces) and self.are_facing(after):
            return text != "..."
        if self.royal(pieces, side) and not self.royal(after, side):
            return True
        has_won = (
            self.royal(pieces, enemy)
            and not self.royal(after, enemy)
            and starts_with_royal(self.own_style(enemy), enemy == "second")
        )
        if self.in_check(after, side) and not has_won:
            return True
        if not self.own_style(side).actions.may_check and self.in_check(after, enemy):
            return True
        target = action.target and (action.target.file, action.target.rank)
        if not action.becomes or target not in after:
            return False
        new, start = after[target], action.origin or action.target
        promotion, old = self.style(new).promotion, self.rule(pieces[start.file, start.rank])
        if self.count(after, new) > promotion.limits.get(self.style(new).key_of(new), 999):
            return True
        return (old.promotes_to and not promotion.may_attack) and (
            self.in_check(after, enemy)
            or any(
                after[at].side == enemy for at in self.reach(after, target, "captures") & {*after}
            )
        )

    def count(self, pieces, piece):
        return sum(
            p.side == piece.side and self.rule(p) is self.rule(piece) for p in pieces.values()
        )

    def lawful(self, pieces, hands, side):
        """Each action's text, whether it captures, and the piece that it drops."""
        for text, after, dropped in self.candidates(pieces, hands[side], side):
            takes = len(after) < len(pieces) + bool(dropped)
            if takes and self.own_style(side).captures.explode:
                target = cb.Action.parse(text).target
                after = self.exploded(after, (target.file, target.rank))
            if self.breaks_a_rule(pieces, after, side, text):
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
                if not any(self.lawful(after, left, opponent(side))):
                    continue
            yield text, takes, dropped

    def candidates(self, pieces, hand, side):
        """Each action's text, the board after it, and the piece that it drops."""
        own = [at for at, piece in pieces.items() if piece.side == side]
        struck = set()
        for at in own:
            piece, rule = pieces[at], self.rule(pieces[at])
            yield from self.movements(pieces, at)
            yield from self.castlings(pieces, at)
            yield from self.promotions_apart(pieces, at)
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
            promotes = (
                rule.promotes_to
                and not promotion.own_turn
                and any(self.is_in(at, piece, promotion.zone) for at in ends)
            )
            for key in rule.promotes_to if promotes else ():
                new = replace(piece, letter=key[-1], state=key[:-1])
                yield f"{text}={new}", rest | {target: new}, None
            if not promotes or (promotion.optional and self.can_move_from(target, piece)):
                yield text, rest | {target: piece}, None

    def promotions_apart(self, pieces, origin):
        piece, promotion = pieces[origin], self.style(pieces[origin]).promotion
        is_last = promotion.last_anywhere and self.count(pieces, piece) == 1
        if promotion.own_turn and (is_last or self.is_in(origin, piece, promotion.zone)):
            for key in self.rule(piece).promotes_to:
                new = replace(piece, letter=key[-1], state=key[:-1])
                yield f"{name(origin)}={new}", pieces | {origin: new}, None
                for at in self.reach(pieces | {origin: new}, origin, "moves") - pieces.keys():
                    after = without(pieces, origin) | {at: new}
                    yield f"{name(origin)}-{name(at)}={new}", after, None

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
            landing = ord(self.style(king).castling_files[step > 0]) - ord("a")
            landing = file + 2 * step if kind == "two-files" else landing
            rest = without(pieces, origin, at)
            files = file, at[0], landing, landing - step
            crossed = range(min(file, landing) + 1, max(file, landing))
            if (
                (kind == "onto-rook" or abs(at[0] - file) > (landing - file) * step > 1)
                # A king that can leap to the square anyway is taken to do just that.
                and (
                    kind == "onto-rook"
                    or (landing, rank) not in self.reach(pieces, origin, "moves")
                )
                and not any((each, rank) in rest for each in range(min(files), max(files) + 1))
                and not any(
                    self.is_unsafe(without(pieces, origin), (each, rank), king) for each in crossed
                )
            ):
                target = at if kind == "onto-rook" else (landing, rank)
                after = rest | {(landing, rank): king, (landing - step, rank): rook}
                yield f"{name(origin)}~{name(target)}", after, None

    def drops(self, pieces, piece, actions):
        rule = self.rule(piece)
        fellows = (at for at, p in pieces.items() if p.side == piece.side and self.rule(p) is rule)
        files = [at[0] for at in fellows]
        for at in self.points:
            there = pieces.get(at)
            if (
                (
                    actions.drop_capture and self.is_prey(there, piece.side)
                    if there
                    else actions.drop
                )
                and (rule.drop_zone or not rule.royal)
                and not 0 < rule.file_limit <= files.count(at[0])
                and self.is_in(at, piece, rule.drop_zone)
                and self.is_in(at, piece, rule.stays_in)
                and (rule.drop_may_be_stuck or self.can_move_from(at, piece))
            ):
                yield f"{piece}{'.' if there else '*'}{name(at)}", pieces | {at: piece}, piece


def around(point):
    return {(point[0] + x, point[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}


def without(pieces, *points):
    return {at: piece for at, piece in pieces.items() if at not in points}
