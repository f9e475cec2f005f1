"""From an action to the kernel's move, or to the reason in the game's own words why it is none.

The kernel plays what is plainly legal by itself. This takes over for the rest.
"""

from typing import NoReturn

from msgspec.structs import replace

from crossboard.errors import AmbiguousMoveError, IllegalMoveError
from crossboard.kernel import codes, moves
from crossboard.notation import Action, Piece, Square
from crossboard.rules import no_moves
from crossboard.rules.view import BoardView
from crossboard.styles import betza
from crossboard.styles.pairing import action_kinds
from crossboard.styles.words import either, indefinite, spaced


class Resolver:
    def __init__(self, board: BoardView, action: Action) -> None:
        self.board, self.action, self.side = board, action, board.turn
        self.setup, self.machine, self.state = board.setup, board.machine, board.machine.state
        self.style = board.styles[self.state.side]
        self.who = self.setup.name(self.side)

    def resolve(self) -> int:
        """The legal move that the action means. Raises IllegalMoveError, and changes nothing."""
        action = self.action
        move = self._legal(action)
        if move is not None:
            return move
        if no_moves.is_final(self.board) and (ending := no_moves.ending(self.board)):
            self._refuse("game-over", f"the game is over: {ending[2]}")
        if action.target is None:
            self._refuse_if_forbidden(self._fit(action))
            hint = "--allow-pass or meta.allow_pass lets it"
            self._refuse("pass", f"{self.who} may not pass; {hint}")
        for square in filter(None, (action.origin, action.target)):
            if self.setup.cell(square) is None:
                size = f"{self.setup.width}×{self.setup.height}"
                self._refuse("off-board", f"{square} is off the {size} board")
        if action.origin:
            self._refuse_movement(action, action.origin, action.target)
        if action.kind == "static-capture":
            return self._capture_of(action.target)
        if action.kind == "transform":
            self._refuse_transform(action.target)
        return self._drop(action.target)

    def _fit(self, action: Action) -> int:
        # The first layer of a flat board is the board.
        origin, target = (
            s and replace(s, layer=s.layer or None) for s in (action.origin, action.target)
        )
        return self.machine.fit(str(replace(action, origin=origin, target=target)))

    def _legal(self, action: Action) -> int | None:
        move = self._fit(action)
        return None if self.machine.try_move(move) is None else move

    def _piece(self, square: Square) -> Piece | None:
        return self.board[square] if self.board.contains(square) else None

    def _name(self, piece: Piece) -> str:
        return self.board.rule_of(piece).name

    def _on(self, square: Square) -> str:
        piece = self._piece(square)
        return f"the {self._name(piece)} on {square}" if piece else str(square)

    def _own_piece(self, square: Square) -> Piece:
        piece = self._piece(square)
        if piece is None or piece.side != self.side:
            owner = f"; the {self._name(piece)} there is {piece.side}'s" if piece else ""
            self._refuse("no-piece", f"{self.who} has no piece on {square}{owner}")
        return piece

    def _refuse(self, code: str, reason: str) -> NoReturn:
        kind = AmbiguousMoveError if code == AmbiguousMoveError.code else IllegalMoveError
        raise kind(reason, code).about(self.action)

    def _refuse_if_forbidden(self, move: int) -> None:
        """A move that fits its piece may still leave check, or break a rule of the game."""
        if move < 0:
            return
        if fault := self.machine.fault_of(move):
            is_promotion = fault in (codes.PROMOTES_PAST_LIMIT, codes.PROMOTES_WITH_ATTACK)
            self._refuse("promotion" if is_promotion else "illegal-move", self._broken(fault, move))
        if checkers := self.machine.checkers_after(move):
            if not self.state.royal_square(self.state.side):
                self._refuse("self-check", f"{self.who} may not drop its royal piece into check")
            royal = codes.piece_of(self.state.shown_at(self.state.royal_square(self.state.side)))
            verb = "still be" if self.state.checked else "be"
            names = either([self._on(codes.square_at(at)) for at in checkers], "and")
            reason = f"the {self._name(royal)} of {self.who} would {verb} in check, from {names}"
            self._refuse("self-check", reason)

    def _broken(self, fault: int, move: int) -> str:
        if fault == codes.OWES_CAPTURE:
            captures = either([str(each) for each in self.board.captures()[:4]])
            return f"{self.who} must capture, as with {captures}"
        if fault == codes.OWES_DROP:
            return f"{self.who} must first place the pieces in its hand"
        if fault == codes.GIVES_CHECK:
            how = " by a drop" if self.style.actions.may_check else ""
            return f"{self.who} may not give check{how}"
        if fault == codes.PROMOTES_IN_CHECK:
            return f"{self.who} would be in check, which a second royal piece does not answer"
        if fault == codes.STAYS_IN_BIKJANG:
            return f"{self.who} must break the bikjang, or pass to accept it"
        if fault == codes.EXPLODES_OWN_ROYAL:
            royal = self.board.royal_square(self.side)
            return f"the explosion would take {self._on(royal) if royal else 'its royal piece'}"
        new = codes.piece_of(moves.becomes(move))
        if fault == codes.PROMOTES_WITH_ATTACK:
            return f"a promotion to {self._name(new)} may not attack a piece or give check"
        limit = self.state.tables.promotion_limit[moves.becomes(move)]
        return f"{self.who} may not promote to {self._name(new)} while it has {limit} on the board"

    # Transforms

    def _refuse_transform(self, square: Square) -> NoReturn:
        piece = self._own_piece(square)
        rule = self.board.rule_of(piece)
        self._refuse_if_forbidden(self._fit(self.action))
        self._refuse_promotion_apart(piece, square)
        if not rule.transforms_to:
            self._refuse("illegal-move", f"{self._on(square)} cannot transform in place")
        where = f", in the zone {rule.transforms_in}" if rule.transforms_in else ""
        forms = either(list(rule.transforms_to))
        self._refuse("illegal-move", f"{self._on(square)} transforms only to {forms}{where}")

    def _refuse_promotion_apart(self, piece: Piece, square: Square) -> None:
        """If the piece promotes in a turn of its own, which the action does not fit."""
        rule, promotion = self.board.rule_of(piece), self.setup.pairing.style_of(piece).promotion
        if not (promotion.own_turn and rule.promotes_to):
            return
        forms = [Piece.parse(key) for key in rule.promotes_to]
        if self._fit(Action("transform", None, square, None, forms[0])) < 0:
            last = f", or as the last {rule.name}" if promotion.last_anywhere else ""
            reason = f"promotes only from the {spaced(promotion.zone or '')}{last}"
        else:
            how = "where it stands, or by a move of that piece that takes nothing"
            reason = f"promotes only to {either(list(rule.promotes_to))}, {how}"
        self._refuse("promotion", f"{self._on(square)} {reason}")

    # Movements

    def _refuse_movement(self, action: Action, origin: Square, target: Square) -> NoReturn:
        piece = self._own_piece(origin)
        rule = self.board.rule_of(piece)
        move = self._fit(action)
        if move != moves.BAD_PROMOTION:
            self._refuse_if_forbidden(move)
            reason = self._why_not(piece, origin, target)
            error = IllegalMoveError(reason or f"{self._on(origin)} cannot move to {target}")
            error.is_out_of_reach = not reason
            raise error.about(self.action)
        self._refuse_promotion_apart(piece, origin)
        if self.style.actions.gate and not rule.promotes_to:
            self._refuse("promotion", f"{self.who} has no such piece that may enter on {origin}")
        outcomes = [None, *map(Piece.parse, rule.promotes_to)]
        fits = [self._fit(replace(action, becomes=each)) for each in outcomes]
        self._refuse_if_forbidden(max(fits))
        if not rule.promotes_to:
            self._refuse("promotion", f"{self._on(origin)} does not promote")
        if max(fits[1:]) < 0:
            self._refuse("promotion", f"{self._on(origin)} cannot promote on a move to {target}")
        verb = "promotes only" if action.becomes else f"must promote on {target},"
        self._refuse("promotion", f"{self._on(origin)} {verb} to {either(list(rule.promotes_to))}")

    def _why_not(self, piece: Piece, origin: Square, target: Square) -> str:
        """Nothing, if the piece does not move that way at all."""
        rule, style = self.board.rule_of(piece), self.setup.pairing.style_of(piece)
        victim, mover = self._piece(target), self._on(origin)
        special = self.action.kind == "special"
        if style.castling and style.is_castling_king(rule) and origin.rank == target.rank:
            lands = abs(origin.file - target.file) == 2 or (
                style.castling == "to-file" and target == self._landing(origin, target)
            )
            onto_rook = victim and target in self.board.castling_rooks()
            if special or (lands and not victim) or onto_rook:
                return self._why_no_castling(origin, target, style.castling)
        if victim and victim.side == self.side:
            return f"{mover} cannot take its own {self._name(victim)} on {target}"
        if victim and rule.royal and self.style.captures.explode:
            return f"{mover} may not capture, since it would explode"
        reasons = []
        double = [(pattern, None) for pattern in rule.first_moves()]
        for pattern, zone in *rule.patterns(), *double:
            path = _path(pattern, origin, target, -1 if self.state.side else 1)
            if path is None:
                continue
            blockers = [square for square in path if self._piece(square)]
            if not (pattern.captures if victim else pattern.moves):
                only = "only captures" if pattern.captures else "does not capture"
                is_late = pattern.en_passant and not victim
                late = ", and there is nothing to take en passant" if is_late else ""
                reasons.append(f"{mover} {only} that way{late}")
            elif pattern.hops and len(blockers) != 1:
                return f"{mover} must jump exactly one piece to reach {target}, not {len(blockers)}"
            elif pattern.lands_behind_screen and blockers != path[-1:]:
                return f"{mover} must land just behind {self._on(blockers[0])}"
            elif blockers and not pattern.hops:
                return f"{mover} is blocked by {self._on(blockers[0])}"
            elif spared := self._spared(piece, rule.never_hops, blockers):
                return f"{mover} may not jump {self._on(spared)}"
            elif self._spared(piece, rule.never_takes, [target]):
                return f"{mover} may not take {self._on(target)}"
            elif (pattern, zone) in double:
                what = "a double step" if pattern in rule.double_steps() else "its first move"
                return f"{mover} has no right to {what}"
            elif rule.stays_in and not self._is_in(target, piece, rule.stays_in):
                return f"{mover} may not leave its {spaced(rule.stays_in)}"
            elif zone:
                where = "within" if pattern.keeps_to_zone else "from"
                reasons.insert(0, f"{mover} moves that way only {where} the {spaced(zone)}")
        return reasons[0] if reasons else ""

    def _spared(self, piece: Piece, keys: tuple[str, ...], squares: list[Square]) -> Square | None:
        names = {self.setup.pairing.style_of(piece).pieces[key].name for key in keys}
        return next(
            (at for at in squares if (p := self._piece(at)) and self._name(p) in names), None
        )

    def _is_in(self, square: Square, piece: Piece, zone_name: str) -> bool:
        zone = self.setup.pairing.style_of(piece).zones[zone_name]
        points = zone.points(self.state.side, self.setup.width, self.setup.height)
        return (square.file, square.rank) in points

    def _landing(self, king: Square, towards: Square) -> Square:
        step = 1 if towards.file > king.file else -1
        return codes.square_at(self.state.castling_landing(codes.cell(king.file, king.rank), step))

    def _why_no_castling(self, king: Square, target: Square, kind: str) -> str:
        onto_rook = kind == "onto-rook"
        step = 1 if target.file > king.file else -1
        rooks = self.board.castling_rooks()
        rooks = [
            rook for rook in rooks if rook.rank == king.rank and (rook.file - king.file) * step > 0
        ]
        if not rooks:
            return f"{self.who} has no right to castle on that side"
        landing = self._landing(king, target)
        if not onto_rook and target != landing:
            how = " of two files" if kind == "two-files" else ""
            return f"castling is written as the king's move{how}, {king}~{landing}"
        if onto_rook and target not in rooks:
            return f"castling is written as the king onto its rook, {king}~{rooks[0]}"
        if self.state.checked:
            return f"{self.who} may not castle out of check"
        rook = target if onto_rook else min(rooks, key=lambda each: abs(each.file - king.file))
        between = (Square(file, king.rank) for file in range(king.file + step, rook.file, step))
        if blocker := next(filter(self._piece, between), None):
            return f"castling is blocked by {self._on(blocker)}"
        if kind == "to-file":
            return f"{self.who} may not castle across a square that is attacked"
        if kind == "two-files":
            crossed = Square(king.file + step, king.rank)
            return f"{self.who} may not castle across {crossed}, which is attacked"
        return "the king or the rook has no free and safe way to its square"

    def _capture_of(self, target: Square) -> int:
        """In a style with no capture in place, +e5 is the one legal capture on e5."""
        self._refuse_if_forbidden(self._fit(self.action))
        victim = self._piece(target)
        prey = self._on(target) if victim else f"anything on {target}"
        if victim and victim.side == self.side:
            self._refuse("illegal-move", f"{self.who} cannot take {prey}, which is its own")
        if self.state.tables.operators[self.state.side] >> moves.STRIKE & 1:
            self._refuse("illegal-move", f"{self.who} cannot take {prey} in place")
        takers = {
            each.origin for each in self.board.captures() if each.origin and each.target == target
        }
        if not takers:
            self._refuse("illegal-move", f"{self.who} has no legal move that takes {prey}")
        if len(takers) > 1:
            names = either(sorted(map(self._on, takers)))
            self._refuse("ambiguous", f"{names} could take on {target}")
        (origin,) = takers
        capture = Action("capture", origin, target)
        return self._legal(capture) or self._refuse_movement(capture, origin, target)

    # Drops

    def _drop(self, target: Square) -> int:
        action = self.action
        if action.kind not in action_kinds(self.style):
            kind = "drops" if action.kind == "drop" else "drops that capture"
            self._refuse("operator", f"{self.who} has no {kind}")
        held = self.board.hand(self.side)
        pieces = [piece for piece in held if piece.side == self.side]
        if action.piece:
            pieces = [piece for piece in pieces if piece == action.piece.for_side(self.side)]
        if not pieces:
            rule = self.style.rule_of(action.piece) if action.piece else None
            name = rule.name if rule else action.piece or "piece"
            self._refuse("not-in-hand", f"{self.who} has no {name} in hand")
        fits = {piece: self._legal(replace(action, piece=piece)) for piece in pieces}
        legal = {piece: move for piece, move in fits.items() if move is not None}
        if len(legal) > 1:
            names = either([indefinite(self._name(piece)) for piece in legal])
            self._refuse("ambiguous", f"it could drop {names}")
        if legal:
            return legal.popitem()[1]
        move = self._fit(replace(action, piece=pieces[0], becomes=None))
        if move < 0:
            self._refuse("illegal-drop", self._why_no_drop(pieces[0], target))
        self._refuse_if_forbidden(move)
        if self.machine.try_move(move) is None:
            self._refuse("illegal-drop", f"a dropped {self._name(pieces[0])} may not give mate")
        if self.style.actions.drop_promoted:
            self._refuse_if_forbidden(self._fit(replace(action, piece=pieces[0])))
            self._refuse(
                "promotion", f"the {self._name(pieces[0])} does not become {action.becomes}"
            )
        return self._refuse("promotion", "a piece cannot promote as it is dropped")

    def _why_no_drop(self, piece: Piece, target: Square) -> str:
        rule, victim = self.board.rule_of(piece), self._piece(target)
        tables, cell = self.state.tables, codes.cell(target.file, target.rank)
        if self.action.kind == "drop" and victim:
            return f"{self._on(target)} is in the way"
        if self.action.kind == "drop-capture" and (
            not victim or victim.side == self.side or self.board.rule_of(victim).royal
        ):
            return f"there is nothing on {target} that a drop could take"
        code = codes.piece_code(piece)
        if not tables.drop_zone[code]:
            return f"the {rule.name} in hand, {piece}, is never dropped"
        if not (rule.drop_may_be_stuck or tables.zones[tables.mobile_zone[code] + cell]):
            return f"{indefinite(rule.name)} on {target} could never move"
        if not tables.zones[tables.drop_zone[code] + cell]:
            return f"{indefinite(rule.name)} may not be dropped on {target}"
        if rule.file_limit > 1:
            return f"{self.who} has {rule.file_limit} of them on that file already"
        return f"{self.who} has an unpromoted {rule.name} on that file already"


def _path(
    pattern: betza.MovePattern, origin: Square, target: Square, turn: int
) -> list[Square] | None:
    """The squares that must be empty for a pattern to get there, or None if it points elsewhere."""
    path, here = [], origin
    for _ in range(pattern.reach):
        path += [Square(here.file + x * turn, here.rank + y * turn) for x, y in pattern.legs]
        here = Square(here.file + pattern.step[0] * turn, here.rank + pattern.step[1] * turn)
        if here == target:
            return path
        path.append(here)
    return None
