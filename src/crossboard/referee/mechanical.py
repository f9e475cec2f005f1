"""Replay without rules, for unknown styles: pieces go where they are told, if they are there."""

from collections import Counter

from crossboard.errors import AmbiguousMoveError, IllegalMoveError
from crossboard.notation import Action, Piece, Position, Side, Square
from crossboard.notation.side import opponent

_Undo = tuple[dict[Square, Piece | None], Piece | None, Piece | None]


class MechanicalBoard:
    def __init__(self, position: Position) -> None:
        self._layers = [[list(rank) for rank in layer] for layer in position.layers]
        self._styles = position.styles
        self._hands = Counter(position.hands[0]), Counter(position.hands[1])
        self._past: list[_Undo] = []
        self.turn: Side = position.turn

    @property
    def ply(self) -> int:
        return len(self._past)

    def position(self) -> Position:
        layers = tuple(tuple(map(tuple, layer)) for layer in self._layers)
        return Position(layers, (+self._hands[0], +self._hands[1]), self._styles, self.turn)

    def feen(self) -> str:
        return str(self.position())

    def resolve(self, action: Action | str) -> Action:
        """Raises if the action cannot be made."""
        action = Action.parse(action) if isinstance(action, str) else action
        try:
            self._plan(action)
        except IllegalMoveError as error:
            raise error.about(action) from None
        return action

    def push(self, action: Action | str) -> None:
        changes, taken, dropped = self._plan(self.resolve(action))
        self._past.append((self._swap(changes), taken, dropped))
        self._exchange(taken, dropped)
        self.turn = opponent(self.turn)

    def pop(self) -> None:
        changes, taken, dropped = self._past.pop()
        self.turn = opponent(self.turn)
        self._swap(changes)
        self._exchange(dropped, taken)

    def _plan(self, action: Action) -> _Undo:
        """The squares that change, the piece taken and the piece dropped."""
        origin, target = action.origin, action.target
        if target is None:
            return {}, None, None
        there = self._at(target)
        piece = dropped = None
        if origin or action.kind == "transform":
            piece = self._at(origin or target)
            if piece is None or piece.side != self.turn:
                message = f"{self.turn} has no piece on {origin or target}"
                raise IllegalMoveError(message, "no-piece")
        elif action.kind != "static-capture":
            piece = dropped = self._from_hand(action.piece)
        if there and action.kind in ("move", "drop"):
            code = "illegal-move" if origin else "illegal-drop"
            raise IllegalMoveError(f"{target} is not empty", code)
        if not there and action.kind in ("capture", "static-capture"):
            raise IllegalMoveError(f"there is nothing to take on {target}")
        if origin and _cell(origin) == _cell(target):
            raise IllegalMoveError("it starts and ends on one square")
        changes: dict[Square, Piece | None] = {origin: None} if origin else {}
        changes[target] = action.becomes.for_side(self.turn) if action.becomes else piece
        return changes, None if action.kind == "transform" else there, dropped

    def _from_hand(self, named: Piece | None) -> Piece:
        held = [piece for piece in +self._hands[self.turn == "second"] if piece.side == self.turn]
        if named:
            held = [piece for piece in held if piece == named.for_side(self.turn)]
        if not held:
            wanted = named.for_side(self.turn) if named else "piece"
            raise IllegalMoveError(f"{self.turn} has no {wanted} in hand", "not-in-hand")
        if len(held) > 1:
            raise AmbiguousMoveError(f"it could drop any of {' '.join(map(str, held))}")
        return held[0]

    def _at(self, square: Square) -> Piece | None:
        try:
            return self._layers[square.layer or 0][square.rank][square.file]
        except IndexError:
            raise IllegalMoveError(f"{square} is off the board", "off-board") from None

    def _swap(self, changes: dict[Square, Piece | None]) -> dict[Square, Piece | None]:
        before = {square: self._at(square) for square in changes}
        for square, piece in changes.items():
            self._layers[square.layer or 0][square.rank][square.file] = piece
        return before

    def _exchange(self, gained: Piece | None, lost: Piece | None) -> None:
        hand = self._hands[self.turn == "second"]
        hand.update(filter(None, [gained]))
        hand.subtract(filter(None, [lost]))


def _cell(square: Square) -> tuple[int, int, int]:
    """A square that names no layer is on the first."""
    return square.file, square.rank, square.layer or 0
