"""Playing a parsed game into a record."""

import re

from crossboard.errors import CrossboardError, NotationError, SetupError
from crossboard.formats import building
from crossboard.formats.base import ReadOptions
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.text import with_plain_line_ends
from crossboard.formats.xiangqi.parsed import OFF_BOARD, ParsedGame, Step, at_byte, point
from crossboard.kernel.tree import NO_MOVE, ROOT
from crossboard.limits import MAX_NESTING, too_deep
from crossboard.movetext import fen, iccs
from crossboard.notation import Side
from crossboard.record.model import Record, is_cut_short


def build(game: ParsedGame, options: ReadOptions) -> Record:
    style = options.style or "xiangqi"
    if options.prefilter:
        heading = tag_fields.heading_of(_tags(game), style)
        if options.prefilter.is_settled_by(heading):
            return heading
    return _Builder(game, style).build()


def _tags(game: ParsedGame) -> dict[str, str]:
    tags = {name: text for name, value in game.tags.items() if (text := value.strip())}
    return tags | {"Result": tag_fields.RESULTS[game.winner]}


class _Builder:
    def __init__(self, game: ParsedGame, style: str) -> None:
        self.game, self.style = game, style
        # Many programs never set the side to move, and DhtmlXQ has no field for it.
        turn = first_mover(game) or game.turn
        try:
            self._begin(turn or "first")
        except SetupError:
            if turn:
                raise
            self._begin("second")
        for place, doubt in game.doubts:
            self._warn(place, doubt)
        if game.turn not in (None, turn):
            mover = self.board.styles[0].side_name(self.board.turn)
            self._warn(game.place, f"{mover} moves first, though the header says otherwise")

    def _begin(self, turn: Side) -> None:
        game = self.game
        ranks = "/".join(
            "".join(game.pieces.get(point(file, rank), "1") for file in range(9))
            for rank in reversed(range(10))
        )
        placement = re.sub("1+", lambda run: str(len(run[0])), ranks)
        text = f"{placement} {'w' if turn == 'first' else 'b'} - - 0 {game.move_number}"
        line = 0 if game.is_binary else game.place
        template = building.template_at(fen.read(text, self.style))
        self.record, self.board = template.record(line, None), template.board()
        self.tree = self.record.game_tree
        # Each variation that is yet to be played, with its parent and its depth.
        self.waiting: list[tuple[Step, int, int]] = []

    def build(self) -> Record:
        game, record, tree = self.game, self.record, self.tree
        self._note(ROOT, game.root)
        self._play_line(game.root.replies, ROOT, 0)
        tags = _tags(game)
        tag_fields.fill_in(record.facts, record.sides, tags)
        record.facts.update({"untimed": True, tag_fields.KEY: tags})
        if game.fault:
            building.fail(record, game.fault, None, game.fault.line or 0)
        if not is_cut_short(record):
            if status := tag_fields.cause_of(tags.get("Termination", "")):
                record.facts["ending"] = tags["Termination"]
            word = tags["Termination" if status else "Result"]
            building.conclude(record, self.board, status, game.winner, word)
        known = tree.verdict
        while self.waiting:
            step, parent, depth = self.waiting.pop()
            while self.board.ply > tree.ply(parent):
                self.board.machine.pop()
            self._play_line([step], parent, depth)
        tree.verdict = known  # A variation holds only legal moves.
        self.board.release()
        return record

    def _play_line(self, choices: list[Step], node: int, depth: int) -> None:
        """As far as it can be played. The board is left there."""
        if depth > MAX_NESTING:
            raise too_deep()
        board, tree, first_ply = self.board, self.tree, self.board.ply + 1
        while choices:
            step = choices[0]
            if depth and len(choices) > 1:  # An illegal move is not to cost its alternatives.
                step = next(filter(self._is_legal, choices), step)
            try:
                self._push(step)
            except CrossboardError as error:
                if depth and board.ply < first_ply:
                    node = tree.add(node, NO_MOVE, 0.0)
                self._stop(node, choices, error, depth and first_ply)
                return
            if len(choices) > 1:
                others = [(each, node, depth + 1) for each in choices if each is not step]
                self.waiting += reversed(others)
            node, choices = tree.add_played(node, board.machine, 0.0), step.replies
            self._note(node, step)

    def _note(self, node: int, step: Step) -> None:
        if comments := _comments(step):
            self.tree.comments[node] = comments

    def _push(self, step: Step) -> None:
        move = step.move
        if OFF_BOARD in move:
            raise NotationError(f"the move {move} has a point off the board", "off-board")
        try:
            self.board.push(f"{move[0]}{int(move[1]) + 1}-{move[2]}{int(move[3]) + 1}")
        except CrossboardError:  # This says what is wrong in the file's own words.
            self.board.push(iccs.read(self.board, move))

    def _is_legal(self, step: Step) -> bool:
        try:
            self._push(step)
        except CrossboardError:
            return False
        self.board.machine.pop()
        return True

    def _stop(self, node: int, choices: list[Step], error: CrossboardError, first_ply: int) -> None:
        """`first_ply` is 0 for the main line."""
        place, ply = choices[0].place, self.board.ply + 1
        if first_ply:
            self.tree.unread[node], has_branches = _as_text(choices)
            sequel = (
                "; the variations that leave it from there are left out" if has_branches else ""
            )
            self._warn(
                place, f"in a variation from ply {first_ply}: {error}{sequel}", error.code, ply
            )
        elif self.game.is_binary:
            building.fail(self.record, at_byte(error, place), ply, 0, choices[0].move)
        else:
            building.fail(self.record, error, ply, place, choices[0].move)

    def _warn(self, place: int, text: str, code: str = "notation", ply: int | None = None) -> None:
        if self.game.is_binary:
            place, text = 0, f"byte {place}: {text}"
        building.warn(self.record, code, ply, place, text)


def first_mover(game: ParsedGame) -> Side | None:
    letter = game.pieces.get(game.root.replies[0].move[:2]) if game.root.replies else None
    return None if letter is None else "first" if letter.isupper() else "second"


def _comments(step: Step) -> list[str]:
    text = step.comment and with_plain_line_ends(step.comment).replace("\0", "")
    # Many comments were pasted from web pages, and XQStudio kept their spaces as entities.
    text = text and text.replace("&nbsp;", " ").strip()
    return [text] if text else []


def _as_text(choices: list[Step]) -> tuple[str, bool]:
    """The rest of a line as PGN would have it, and whether other lines branch from it."""
    words, has_branches = [], False
    while choices:
        step, has_branches = choices[0], has_branches or len(choices) > 1
        words += [step.move, *(f"{{ {each.replace('}', ')')} }}" for each in _comments(step))]
        choices = step.replies
    return " ".join(words), has_branches
