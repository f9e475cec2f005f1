"""Reading a game in DhtmlXQ."""

import re
from collections import defaultdict

from crossboard.errors import RecordError, SetupError, quote
from crossboard.formats.base import Boundaries, ReadOptions
from crossboard.formats.pgn.tags import winner_of
from crossboard.formats.xiangqi import builder
from crossboard.formats.xiangqi.dhtmlxq import fields, scan
from crossboard.formats.xiangqi.dhtmlxq.scan import MAIN
from crossboard.formats.xiangqi.parsed import TO_FEN, ParsedGame, Step, placed, point
from crossboard.limits import check_items, check_plies
from crossboard.movetext import fen
from crossboard.notation import Position
from crossboard.notation.side import Side, Winner, opponent
from crossboard.record.model import Record

BOUNDARIES = Boundaries(rb"\[/DhtmlXQ[A-Za-z]{0,9}\]\s{0,9}(?=\[DhtmlXQ[A-Za-z]{0,9}\])")
split = scan.split

_LINE = re.compile(r"move_([0-9]+)_([0-9]+)_([0-9]+)")
_COMMENT = re.compile(r"comment(?:([0-9]+)_)?([0-9]+)")
_RESULT = re.compile("([红紅黑先])[方先手]{0,3}(?:超[时時])?([胜勝负負])")
_COLOURS: dict[str, Side] = {"红": "first", "紅": "first", "黑": "second"}
_NO_RESULT = "", "*", "?", "未知"

Path = tuple[int, list[Step]]
"""A line's first ply, and its steps, after the one that it follows."""


def read(text: str, line: int, options: ReadOptions) -> Record:
    return builder.build(_Parser(text, line).parse(), options)


class _Parser:
    def __init__(self, text: str, line: int) -> None:
        self.game = ParsedGame(line, False)
        self.values: dict[str, str] = {}
        self.lines: dict[str, int] = {}
        self.paths: dict[int, Path] = {}
        self.plies = counted = 0
        last_mark = ""
        for count, field in enumerate(scan.fields(text), 1):
            check_items(count, "fields")
            line, counted = line + text.count("\n", counted, field.start), field.start
            if field.name in (scan.OPEN, scan.CLOSE):
                last_mark = field.name
            else:
                self._keep(field, line)
        if last_mark == scan.OPEN:
            self.game.doubts.append((line, "there is no [/DhtmlXQ]; fields may be missing"))
        if name := next(scan.never_opened(text), None):
            self._doubt(name, f"the field {name} is never opened, and is left out")

    def _keep(self, field: scan.Field, line: int) -> None:
        name, known = field.name, self.values.get(field.name)
        if not field.is_closed and name == MAIN:
            error = RecordError("the list of moves is never closed, so moves may be lost")
            self.game.fault = error.at_line(line)
        elif not field.is_closed:
            doubt = f"the field {name} is never closed, and is read to the end of its line"
            self.game.doubts.append((line, doubt))
        if not known:
            self.values[name], self.lines[name] = field.value, line
        elif field.value not in ("", known):
            doubt = f"the field {name} comes twice, and {quote(field.value)} is left out"
            self.game.doubts.append((line, doubt))

    def _doubt(self, name: str, message: str) -> None:
        self.game.doubts.append((self.lines.get(name, self.game.place), message))

    def parse(self) -> ParsedGame:
        values, game = self.values, self.game
        if not values.keys() & {MAIN, "binit", "fen"}:
            raise RecordError("the game has neither [DhtmlXQ_movelist] nor [DhtmlXQ_binit]")
        if not any(map(values.get, (MAIN, "binit", "fen"))):
            self._doubt(MAIN, "the game has neither moves nor a position; a script may load them")
        self._read_position()
        self.paths[0] = 1, self._steps(MAIN, game.root)
        self._read_variations()
        for name, value in values.items():
            if match := _COMMENT.fullmatch(name):
                self._read_comment(name, int(match[1] or 0), int(match[2]))
            elif not fields.NOT_A_TAG.fullmatch(name):
                game.tags[fields.TAGS.get(name, fields.OTHER + name)] = fields.as_text(value)
            elif value and name.startswith(("move_", "comment")) and not _LINE.fullmatch(name):
                self._doubt(name, f"the field {name} is not understood, and is left out")
        for side in "Red", "Black":
            game.tags[side] = game.tags.get(side) or game.tags.get(
                f"DhtmlXQ_{side.lower()}name", ""
            )
        game.winner = self._winner(fields.as_text(values.get("result", "")))
        length, plies = values.get("length", "")[:9], len(self.paths[0][1]) - 1
        if length.isdecimal() and int(length) > plies:
            self._doubt("length", f"the game has {plies} plies, though its length is {length}")
        return game

    def _read_position(self) -> None:
        game, digits = self.game, "".join(self.values.get("binit", "").split())
        if text := self.values.get("fen"):
            start = fen.read(text, "xiangqi")
            position = Position.parse(start.feen)
            game.turn, game.move_number = position.turn, start.move_number
            if not digits:
                if [len(position.layers[0]), len(position.layers[0][0])] != [10, 9]:
                    raise SetupError("the FEN's board is not xiangqi's", ply=0)
                for at, piece in position.pieces():
                    game.pieces[point(at.file, at.rank)] = str(piece).translate(TO_FEN)
                return
        if not re.fullmatch("[0-9]{64}", digits := digits or fields.USUAL_START):
            error = SetupError(f"the position {quote(digits, 70)} is not 64 digits", ply=0)
            raise error.at_line(self.lines["binit"])
        game.pieces = placed(map(fields.point_of, re.findall("..", digits)))

    def _steps(self, name: str, after: Step) -> list[Step]:
        """Hangs a line's moves on the tree, as far as they are written rightly."""
        text = re.sub(r"\s+|(?i:<w?br ?/?>)", "", self.values.get(name, ""))
        line, steps = self.lines.get(name, 0), [after]
        digits = re.split("[^0-9]", text, maxsplit=1)[0]
        end = len(digits) // 4 * 4
        self.plies += end // 4
        check_plies(self.plies)
        for at in range(0, end, 4):
            move = fields.point_of(text[at : at + 2]) + fields.point_of(text[at + 2 : at + 4])
            steps.append(Step(move, line))
            steps[-2].replies.append(steps[-1])
        if text[end:]:
            reason = f"a move is four digits, so {quote(text[end:], 20)} cannot be read"
            if name == MAIN:
                self.game.fault = self.game.fault or RecordError(reason).at_line(line)
            else:
                self._doubt(name, f"in the variation {name}: {reason}")
        return steps

    def _read_variations(self) -> None:
        """Each is named by the line that it leaves, its first ply and its own number."""
        by_parent: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
        for name, value in self.values.items():
            if value and name != MAIN and (match := _LINE.fullmatch(name)):
                by_parent[int(match[1])].append((int(match[3]), int(match[2]), name))
        parents, lost = [0], []
        for parent in parents:
            for number, ply, name in sorted(by_parent.pop(parent, [])):
                if number not in self.paths and (after := self._step_before(parent, ply)):
                    self.paths[number] = ply, self._steps(name, after)
                    parents.append(number)
                else:
                    lost.append(name)
        for name in lost + [name for each in by_parent.values() for _, _, name in each]:
            self._doubt(name, f"the variation {name} has no place in the game, and is left out")

    def _step_before(self, parent: int, ply: int) -> Step | None:
        first, steps = self.paths[parent]
        if not 0 <= ply - first < len(steps):
            return None
        if parent or ply < len(steps):
            return steps[ply - first]
        if len(steps) == 1:
            return None
        # One that goes on from the game's end must not pass for the game: it repeats the last move.
        steps[-2].replies.append(Step(steps[-1].move, steps[-1].place))
        self.plies += 1
        return steps[-2].replies[-1]

    def _read_comment(self, name: str, number: int, ply: int) -> None:
        first, steps = self.paths.get(number, (0, []))
        if not (text := fields.as_text(self.values[name])):
            return
        if 0 <= ply - first + 1 < len(steps):
            step = steps[ply - first + 1]
            step.comment += ("\n" if step.comment else "") + text
        else:
            self._doubt(name, f"{name} is on no move, so {quote(text)} is left out")

    def _winner(self, words: str) -> Winner | None:
        if match := _RESULT.search(words):  # With no colour, it is said of whoever moves first.
            side = _COLOURS.get(match[1]) or builder.first_mover(self.game) or "first"
            return side if match[2] in "胜勝" else opponent(side)
        winner = "none" if "和" in words else winner_of(words[:20])
        if not winner and words not in _NO_RESULT:
            self.game.tags["ResultText"] = words
            if words not in ("多种结果", "多種結果"):
                self._doubt("result", f"the result {quote(words)} is not known")
        return winner
