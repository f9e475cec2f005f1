"""A game that two people play at the terminal: the prompt, the board and the clocks."""

import queue
import shlex
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from rich.text import Text

from crossboard.api.board import scene_of
from crossboard.api.files import dumps
from crossboard.api.match import Match, running_clocks
from crossboard.archive.atomic import atomic_write
from crossboard.cli.common import console
from crossboard.errors import CrossboardError, IllegalMoveError, NotationError
from crossboard.notation import Side
from crossboard.present.replay import faces_of, players_of, result_of
from crossboard.view.scene import Frame
from crossboard.view.terminal import move_name, position_text, safe
from crossboard.view.words import clock_time

TICK = 0.1

HELP = """\
Type a move in PAN (e2-e4, P*e5) or your own notation (Nf3, 7g7f, C2.5), or:
  moves [SQUARE]   list the legal moves     undo      take back the last move
  draw             offer a draw             accept    accept the offer
  claim            claim a repetition or a move limit
  declare [24|27]  declare an entered king  resign    give up
  flip             turn the board round     quit      leave; the game stays saved"""


class LiveGame:
    def __init__(self, match: Match, path: Path, letters: bool) -> None:
        self.match, self.path, self.letters = match, path, letters
        self.players = players_of(match.record)
        self.flipped = False
        self.lines: queue.Queue[str] = queue.Queue()
        self.turn_began = time.monotonic()
        self.commands: dict[str, Callable[[str], None]] = {
            "help": lambda _: console().print(HELP),
            "moves": self._list_moves,
            "undo": lambda _: self._act(self.match.undo),
            "draw": self._offer_draw,
            "accept": self._accept_draw,
            "claim": lambda _: self._act(self.match.claim_draw),
            "declare": self._declare,
            "resign": lambda _: self._act(self.match.resign),
            "flip": self._flip,
        }

    def run(self) -> None:
        if self.match.outcome:
            self._draw()
            self._print_result()
            return
        self._save()
        console().print(f"Saving to {safe(str(self.path))}. Type a move, or help.", style="dim")
        self._draw()
        self.turn_began = time.monotonic()
        threading.Thread(target=self._listen, daemon=True).start()
        try:
            while not self.match.outcome and (line := self._ask()) is not None:
                word, _, rest = line.strip().partition(" ")
                if word.lower() in ("quit", "exit"):
                    break
                try:
                    if word.lower() in self.commands:
                        self.commands[word.lower()](rest.strip())
                    elif word:
                        self._move(line.strip())
                except CrossboardError as error:
                    hint = "; type help" * isinstance(error, NotationError)
                    console().print(safe(str(error)) + hint, style="red")
        except KeyboardInterrupt:
            print()
            self._say_goodbye()
            raise
        self._say_goodbye()

    # The prompt

    def _listen(self) -> None:
        """Lines arrive on a queue, so that the clock can run, and a flag fall, while we wait."""
        # Unbuffered, since Python cannot exit while a thread holds sys.stdin's lock.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
            try:
                for line in stream:
                    self.lines.put(line.decode(sys.stdin.encoding, "replace"))
            except OSError:
                pass  # the terminal has gone, which is the end of the input too
        self.lines.put("")

    def _ask(self) -> str | None:
        """The next line; None at the end of the input, or when the flag falls."""
        shown = self._prompt()
        print(shown, end="", flush=True)
        while True:
            try:
                line = self.lines.get(timeout=TICK)
            except queue.Empty:
                if self.match.flag(self._elapsed()):
                    print()
                    self._save()
                    return None
                if sys.stdout.isatty() and (prompt := self._prompt()) != shown:
                    # Write over the prompt, and put the cursor back in what is being typed.
                    print(f"\0337\r{prompt}\0338", end="", flush=True)
                    shown = prompt
                continue
            if not line or not sys.stdin.isatty():
                print(safe(line.strip()))
            return line or None

    def _prompt(self) -> str:
        side = self.match.turn
        name = self._name(side)
        # Whole seconds, so that it starts from what the board shows.
        clock = running_clocks(self.match, int(self._elapsed())).running()
        if clock is None:
            return f"{name}> "
        # The prompt is written over as the clock runs, so it must keep its width.
        longest = max(self.match.time_left()[side] or 0, *(each.time for each in clock.periods))
        width = len(clock_time(int(longest)))
        return f"{name} {clock_time(int(clock.seconds)):>{width}}> "

    def _name(self, side: Side) -> str:
        return safe(self.players[side == "second"].name)

    def _elapsed(self) -> float:
        return round(time.monotonic() - self.turn_began, 3)

    # Commands

    def _move(self, text: str) -> None:
        board = self.match.board
        action = board.parse_move(text)
        move = self.match.play(action, self._elapsed())
        if move:
            taken = f", taking {move.captured}" if move.captured else ""
            taken += f", held as {move.held}" if move.held != move.captured else ""
            own = move_name(board.name_move(action), str(action), self.letters)
            name = f"{own} ({action})" if own else action
            console().print(f"{self._name(board.turn)} plays {name}{taken}")
        self._after_change()

    def _act(self, change: Callable[[], object]) -> None:
        if not self.match.flag(self._elapsed()):
            change()
        self._after_change()

    def _list_moves(self, square: str) -> None:
        board = self.match.board
        actions = sorted(board.legal_moves(), key=str)
        chosen = [a for a in actions if square.lower() in ("", str(a.origin), str(a.target))]
        names = [f"{a} {move_name(board.name_move(a), str(a), self.letters)}" for a in chosen]
        if not names:
            raise IllegalMoveError(f"no legal move starts or ends on {square}")
        from rich.columns import Columns

        console().print(Columns(map(Text, names), padding=(0, 3)), soft_wrap=False)

    def _offer_draw(self, _: str) -> None:
        if self.match.draw_offered_by not in (None, self.match.turn):
            self._act(self.match.accept_draw)
            return
        self.match.offer_draw()
        self._save()
        console().print("Now make your move; your opponent may then accept.")

    def _accept_draw(self, _: str) -> None:
        if self.match.draw_offered_by == self.match.turn:
            raise IllegalMoveError("the offer is your own: move, and your opponent may accept")
        self._act(self.match.accept_draw)

    def _declare(self, rule: str) -> None:
        if rule not in ("", "24", "27"):
            raise IllegalMoveError("declare by the 24- or the 27-point rule")
        self._act(lambda: self.match.declare(int(rule or 27)))

    def _flip(self, _: str) -> None:
        self.flipped = not self.flipped
        self._draw()

    # Showing and saving

    def _after_change(self) -> None:
        self._save()
        self.turn_began = time.monotonic()
        self._draw()

    def _draw(self) -> None:
        board = self.match.board
        frame = Frame(scene_of(board), clocks=faces_of(running_clocks(self.match, 0)))
        text = position_text(frame, self.players, flipped=self.flipped, letters=self.letters)
        console().print("\n", text, "\n", sep="")
        if self.match.outcome:
            return
        if board.is_check():
            console().print("Check.", style="bold red")
        if (offerer := self.match.draw_offered_by) and offerer != board.turn:
            console().print(f"{self._name(offerer)} offers a draw: accept, or move.")
        if claim := board.outcome(claim=True):
            console().print(f"You may claim: {claim.reason}.")

    def _save(self) -> None:
        with atomic_write(self.path) as file:
            file.write(dumps(self.match.record).encode())

    def _print_result(self) -> None:
        if self.match.outcome:
            console().print(safe(result_of(self.match.outcome, self.match.record)), style="bold")

    def _say_goodbye(self) -> None:
        self._print_result()
        path = safe(shlex.quote(str(self.path)))
        how = (
            "To see it again: crossboard show"
            if self.match.outcome
            else "To go on: crossboard play"
        )
        console().print(f"Saved. {how} {path}")
