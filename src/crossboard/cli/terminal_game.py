"""A live game at the terminal: its commands, its board and its clocks."""

import shlex
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from rich.text import Text

from crossboard.api.board import Board, scene_of
from crossboard.api.engine import Engine
from crossboard.api.files import dumps
from crossboard.api.game import Game
from crossboard.api.match import running_clocks
from crossboard.api.moves import Move
from crossboard.cli import styles
from crossboard.cli.common import console
from crossboard.cli.prompt import Prompt
from crossboard.cli.saved_game import SavedGame
from crossboard.errors import CrossboardError, IllegalMoveError, NotationError
from crossboard.live.game import Computer, LiveGame, tell_result
from crossboard.live.typed import meanings
from crossboard.notation import Action, Side
from crossboard.notation.side import opponent
from crossboard.present.frames import faces_of
from crossboard.present.moves import names_of
from crossboard.present.replay import players_of
from crossboard.present.results import result_of
from crossboard.rules.endings import ending_by_passing
from crossboard.view.scene import Frame
from crossboard.view.terminal import move_name, position_text, safe
from crossboard.view.words import clock_time

T = TypeVar("T")

HELP = """\
Type a move by its squares (e2e4, P*e5) or in your own notation (Nf3, P-76, C2.5), or:
  moves [SQUARE]   list the legal moves     hint      ask the computer for a move
  piece SQUARE     how that piece moves     rules     the rules of this game
  draw             offer a draw             accept    accept the offer
  claim            claim a repetition or a move limit
  declare [24|27]  declare an entered king  resign    give up
  undo             take back the last move  flip      turn the board round
  quit             leave; the game stays saved"""

_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


class TerminalGame:
    def __init__(
        self,
        record: Game,
        computers: Mapping[Side, Computer],
        file: SavedGame,
        letters: bool,
        adviser: Callable[[], Engine],
        flags: list[str],
    ) -> None:
        """`adviser` gives the engine for hints. `flags` are those that the game needs to go on."""
        game, self.computers = LiveGame(record, computers), computers
        self.game, self.match, self.file, self.letters = game, game.match, file, letters
        self.adviser, self.flags = adviser, flags
        self.players = players_of(game.record())
        self.flipped = list(game.computers) == ["first"]
        self.prompt = Prompt()
        self.commands: dict[str, Callable[[str], None]] = {
            "help": lambda _: console().print(HELP),
            "moves": self._list_moves,
            "piece": self._explain_piece,
            "rules": lambda _: styles.explain_game(*self.match.board.styles),
            "hint": self._hint,
            "undo": lambda _: self._act(game.undo),
            "draw": self._offer_draw,
            "accept": self._accept_draw,
            "claim": lambda _: self._act(game.claim_draw),
            "declare": self._declare,
            "resign": self._resign,
            "flip": self._flip,
        }

    def run(self) -> None:
        if self.match.outcome and not self._reopen():
            return
        self._save()
        console().print(
            f"Saving to {safe(str(self.file.path))}. Type a move, or help.", style="dim"
        )
        self._draw()
        try:
            while not self.match.outcome:
                if self.game.is_computers_turn:
                    self._let_computer_play()
                elif not self._take_line():
                    break
            tell_result(self.computers, self.match)
        except KeyboardInterrupt:
            print()
            raise
        finally:
            self._save(is_leaving=True)
            self._say_goodbye()

    def _reopen(self) -> bool:
        self._draw()
        self._print_result()
        while line := self.prompt.ask(lambda: "The game is over: undo, or quit> ", lambda: False):
            if line.strip().lower() == "undo":
                self.game.undo()
                return True
            if line.strip().lower() in ("quit", "exit"):
                break
        return False

    # The prompt

    def _take_line(self) -> bool:
        """Says whether to go on."""
        line = self.prompt.ask(self._prompt_words, self.game.check_flag)
        word, _, rest = (line or "").strip().partition(" ")
        if line is None or word.lower() in ("quit", "exit"):
            return False
        try:
            if word.lower() in self.commands:
                self.commands[word.lower()](rest.strip())
            elif word:
                self._move(line)
        except CrossboardError as error:
            hint = "; type help" if isinstance(error, NotationError) else ""
            console().print(safe(str(error)) + hint, style="red")
        return True

    def _choose(self, question: str, answers: Mapping[str, T], in_a_script: T) -> T | None:
        """None if a person gives no answer. A script need not expect the question: it then has
        meant `in_a_script`, and its next line is a command."""
        line = self.prompt.ask(lambda: f"{question} ", self.game.check_flag)
        answer = (line or "").strip().lower()
        if answer in answers:
            return answers[answer]
        if self.match.outcome:
            return None
        if sys.stdin.isatty():
            console().print("Nothing is done.")
            return None
        self.prompt.put_back(line or "")
        return in_a_script

    def _prompt_words(self) -> str:
        side = self.match.turn
        name = self._name(side)
        # Whole seconds, so that it starts from what the board shows.
        clock = running_clocks(self.match, int(self.game.elapsed())).running()
        if clock is None:
            return f"{name}> "
        # The prompt is written over as the clock runs, so it must keep its width.
        longest = max(self.match.time_left()[side] or 0, *(each.time for each in clock.periods))
        shown = f"{clock_time(int(clock.seconds)):>{len(clock_time(int(longest)))}}"
        if clock.periods[clock.period].moves == 1 and len(clock.periods) > 1:
            return f"{name} {shown} ×{clock.periods_left()}> "
        return f"{name} {shown}> "

    def _name(self, side: Side) -> str:
        return safe(self.players[side == "second"].name)

    # Commands

    def _move(self, text: str) -> None:
        board = self.match.board
        plain, *promotions = meanings(board, text)
        action: Action | None = plain
        if promotions:
            answers = {str(each.becomes).lower(): each for each in promotions}
            ways = "/".join(answers) if len(promotions) > 1 else "y"
            answers |= dict.fromkeys(["y", "yes"] if len(promotions) == 1 else [], promotions[0])
            answers |= {word: plain for word in ("n", "no") if word not in answers}
            question = f"Promote? [{ways}/{'n' if answers['n'] == plain else 'no'}]"
            action = self._choose(question, answers, plain)
        if action:
            self._announce(board, self.game.play(action))
            self._after_change()

    def _let_computer_play(self) -> None:
        board, offerer = self.match.board, self.match.draw_offered_by
        move = self.game.follow(self.computers[board.turn].think(self.match))
        if move and offerer == opponent(board.turn):
            console().print(f"{self._name(board.turn)} declines the draw.")
        self._announce(board, move)
        self._after_change()

    def _announce(self, board: Board, move: Move | None) -> None:
        if move:
            taken = f", taking {move.captured}" if move.captured else ""
            taken += f", held as {move.held}" if move.held != move.captured else ""
            name = self._move_name(board, move.action)
            console().print(f"{self._name(board.turn)} plays {name}{taken}")

    def _move_name(self, board: Board, action: Action) -> str:
        own = move_name(*names_of(board._base, action), str(action), self.letters)
        return f"{own} ({action})" if own else str(action)

    def _act(self, change: Callable[[], object]) -> None:
        if not self.game.check_flag():
            change()
        self._after_change()

    def _list_moves(self, text: str) -> None:
        board = self.match.board
        actions = sorted(board.legal_moves(), key=str)
        if text:
            square = board.parse_square(text.lower())
            actions = [each for each in actions if square in (each.origin, each.target)]
        names = [
            f"{a} {move_name(*names_of(board._base, a), str(a), self.letters)}" for a in actions
        ]
        if not names:
            raise IllegalMoveError(f"no legal move starts or ends on {text}")
        from rich.columns import Columns

        console().print(Columns(map(Text, names), padding=(0, 3)), soft_wrap=False)

    def _explain_piece(self, square: str) -> None:
        if not square:
            raise IllegalMoveError("say which piece by its square, as in: piece e1")
        actor = self.match.board.actor(square.lower())
        if actor is None:
            raise IllegalMoveError(f"there is no piece on {square}")
        styles.explain_piece(actor, faces_down=(actor.side == "second") != self.flipped)

    def _hint(self, _: str) -> None:
        best = self.game.hint(self.adviser())
        console().print(f"Hint: {self._move_name(self.match.board, best.moves[0])}")

    def _resign(self, _: str) -> None:
        if self._choose(f"Resign for {self._name(self.match.turn)}? [y/n]", _YES_OR_NO, True):
            self._act(self.game.resign)

    def _offer_draw(self, _: str) -> None:
        self.game.offer_draw()
        if self.match.outcome:
            self._after_change()
        else:
            self._save()
            console().print("Now make your move; your opponent may then accept.")

    def _accept_draw(self, _: str) -> None:
        if self.match.draw_offered_by == self.match.turn:
            raise IllegalMoveError("the offer is your own: move, and your opponent may accept")
        self._act(self.game.accept_draw)

    def _declare(self, rule: str) -> None:
        if rule not in ("", "24", "27"):
            raise IllegalMoveError("declare by the 24- or the 27-point rule")
        self._act(lambda: self.game.declare(int(rule or 27)))

    def _flip(self, _: str) -> None:
        self.flipped = not self.flipped
        self._draw()

    # Showing and saving

    def _after_change(self) -> None:
        self._save()
        self._draw()

    def _draw(self) -> None:
        board = self.match.board
        clocks = running_clocks(self.match, int(self.game.elapsed()))
        text = position_text(
            Frame(scene_of(board), clocks=faces_of(clocks)),
            self.players,
            flipped=self.flipped,
            letters=self.letters,
            usi=True,
        )
        console().print("\n", text, "\n", sep="")
        if self.match.outcome:
            return
        if board.is_check():
            console().print("Check.", style="bold red")
        if self.game.is_computers_turn:
            return
        if (offerer := self.match.draw_offered_by) and offerer != board.turn:
            console().print(f"{self._name(offerer)} offers a draw: accept, or move.")
        if ending := ending_by_passing(board._base):
            console().print(f"A pass now would end the game: {ending.reason}.")
        if claim := board.outcome(claim=True):
            console().print(f"You may claim: {claim.reason}.")

    def _save(self, is_leaving: bool = False) -> None:
        self.file.write(dumps(self.game.record(is_leaving=is_leaving)).encode())

    def _print_result(self) -> None:
        if self.match.outcome:
            console().print(safe(result_of(self.match.outcome, self.match.record)), style="bold")

    def _say_goodbye(self) -> None:
        self._print_result()
        how = "To see it again, or undo" if self.match.outcome else "To go on"
        console().print(f"Saved. {how}: {safe(resuming(self.file.path, self.flags))}")


def resuming(path: Path, flags: list[str]) -> str:
    name = f"./{path}" if str(path).startswith("-") else str(path)
    return shlex.join(["crossboard", "play", name, *flags])
