"""The built-in opponent as an engine. It is given lines, and answers through a function."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from crossboard.engines import options, positions, variants
from crossboard.engines.built_in import new_opponent
from crossboard.engines.messages import Option
from crossboard.engines.protocols import PROTOCOLS
from crossboard.engines.protocols.uci import Uci, Words
from crossboard.engines.server_search import Search, Send
from crossboard.errors import CrossboardError, EngineError, NotationError
from crossboard.notation import Action
from crossboard.rules.board import BaseBoard
from crossboard.search.opponent import Opponent
from crossboard.styles import registry

_NO_PATH = "<empty>"


class Server:
    """It speaks the protocol whose name it hears, and until then UCI."""

    def __init__(self, send: Send, name: str) -> None:
        self._send_line, self._name, self._sending = send, name, threading.Lock()
        self._search: Search | None = None
        self._speak(Uci())
        # These wait for the search to end. The others may come in the middle of it.
        self._commands: dict[str, Callable[[Words], None]] = {
            "setoption": self._set_option,
            "ucinewgame": self._new_game,
            "usinewgame": self._new_game,
            "position": self._set_position,
            "banmoves": self._ban,
            "go": self._go,
        }

    def hear(self, line: str) -> bool:
        """Act on a line, and say whether to go on. Unknown words before a command are skipped."""
        words = line.lstrip("\ufeff").split()
        known = *PROTOCOLS, *self._commands, "isready", "stop", "ponderhit", "gameover", "quit"
        at = next((at for at, word in enumerate(words) if word in known), None)
        if at is None:
            return True
        command = words[at]
        if command == "isready":
            self._prepare()
            self._send("readyok")
        elif command == "ponderhit":
            if self._search:
                self._search.ponderhit(words[at + 1 :])
        elif command in ("stop", "gameover", "quit"):
            self.finish(at_once=True)
        else:
            self.finish()
            self._obey(command, words[at + 1 :])
        if command == "quit" and self._protocol.farewell:
            self._send(self._protocol.farewell)
        return command != "quit"

    def finish(self, at_once: bool = False) -> None:
        """Wait for the search's answer. One that would never end by itself is stopped."""
        search, self._search = self._search, None
        if search:
            search.finish(at_once)

    def _obey(self, command: str, words: Words) -> None:
        try:
            if command in PROTOCOLS:
                self._speak(PROTOCOLS[command]())
                self._introduce()
            else:
                self._commands[command](words)
        except CrossboardError as error:
            self._complain(str(error))

    def _send(self, text: str) -> None:
        with self._sending:
            for line in text.split("\n"):
                self._send_line(line)

    def _complain(self, message: str) -> None:
        self._send(f"info {self._protocol.message_word} error: {' '.join(message.split())}")

    # Options

    def _speak(self, protocol: Uci) -> None:
        self._protocol = protocol
        listed = [*options.BUILT_IN, Option("Ponder", "check", "false")]
        if protocol.name == "ucci":
            listed.insert(0, Option("usemillisec", "check", "true"))
            listed.append(Option("newgame", "button"))
        else:
            listed.append(Option("MultiPV", "spin", "1", 1, 500))
            games = variants.listed() if protocol.name == "uci" else ["shogi", "minishogi"]
            listed.append(Option("UCI_Variant", "combo", protocol.game, choices=tuple(games)))
        if protocol.name == "uci":
            listed.append(Option("UCI_Chess960", "check", "false"))
            listed.append(Option("VariantPath", "string", _NO_PATH))
        names = protocol.option_names
        self._options = options.Options(replace(o, name=names.get(o.name, o.name)) for o in listed)
        self._values = {options.key_of(option.name): option.default for option in listed}
        self._opponent: Opponent | None = None
        self._forget_position()

    def _introduce(self) -> None:
        protocol = self._protocol
        self._send(f"id name {self._name}\nid author the crossboard contributors")
        for option in self._options:
            self._send(protocol.write_option(option))
        self._send(f"{protocol.name}ok")

    def _set_option(self, words: Words) -> None:
        name, value = self._protocol.read_setoption(words)
        key = options.key_of(name)
        if key not in ("evalfile", "variantpath"):
            value = {"on": "true", "off": "false"}.get(value.lower(), value.lower())
        if key == "newgame":
            self._new_game(())
        elif key == "variantpath" and self._protocol.name == "uci":
            self._load_variants(value)
        elif key == "uci_variant" and self._protocol.name == "uci":
            # Even a wrong one is kept, so that no other game is played in its place.
            self._values[key] = value
            self._forget_position()
            self._styles()
        elif (key, value) != ("hash", "0"):  # With 0, UCCI leaves the size to the engine.
            options.check_value(self._name, self._options.require(self._name, key), value)
            self._values[key] = value
            if options.Options(options.BUILT_IN).find(key):
                self._opponent = None
            elif key in ("uci_variant", "uci_chess960"):
                self._forget_position()
            elif key == "usemillisec":
                self._protocol.counts_milliseconds = value == "true"

    def _load_variants(self, paths: str) -> None:
        """As Fairy-Stockfish does, it lists its games anew, which programs wait to read."""
        for path in filter(None, paths.removeprefix(_NO_PATH).split(os.pathsep)):
            registry.load_style(path)
        self._forget_position()
        games = tuple(variants.listed())
        self._send(
            self._protocol.write_option(
                Option("UCI_Variant", "combo", self._protocol.game, choices=games)
            )
        )

    def _styles(self) -> variants.Styles:
        variant = self._values.get("uci_variant", self._protocol.game)
        return variants.styles_named(variant, self._values.get("uci_chess960") == "true")

    def _new_game(self, _: Words) -> None:
        self._the_opponent().new_game()

    def _prepare(self) -> None:
        """The clock is not running yet. A wrong game or position has been complained of already."""
        if self._search is None:
            with suppress(CrossboardError):
                self._the_opponent().prepare(self._current_board())

    def _the_opponent(self) -> Opponent:
        if self._opponent is None:
            try:
                self._opponent = new_opponent(self._values)
            except EngineError as error:
                self._complain(f"{error}; it is {options.HASH.default} instead")
                self._values["hash"] = options.HASH.default
                self._opponent = new_opponent(self._values)
        return self._opponent

    # Positions

    def _forget_position(self) -> None:
        self._board: BaseBoard | None = None
        self._start: Words = ["startpos"]
        self._names: Words = []
        self._banned: list[Action] = []

    def _set_position(self, words: Words) -> None:
        """A game's earlier moves come again with each move, and are not read again."""
        at = words.index("moves") if "moves" in words else len(words)
        start, names = words[:at], words[at + 1 :]
        board, done = self._board, len(self._names)
        goes_on = start == self._start and names[:done] == self._names
        self._board, self._start, self._names, self._banned = None, start, names, []
        if not (board and goes_on):
            board, done = self._first_board(start), 0
        for name in names[done:]:
            board.push(self._protocol.read_move(board, name))
        self._board = board

    def _first_board(self, words: Words) -> BaseBoard:
        match words:
            case ["startpos", *_]:
                return positions.usual_start(self._styles())
            case ["fen" | "sfen", *fields]:
                return positions.read(" ".join(fields), self._styles())
        raise NotationError(f"position takes startpos or {self._protocol.position_word}")

    def _current_board(self) -> BaseBoard:
        if self._board is None:  # There has been no `position`, or it was wrong and is so again.
            self._set_position([*self._start, "moves", *self._names])
        assert self._board is not None
        return self._board

    def _ban(self, names: Words) -> None:
        self._banned = self._legal_of(self._current_board(), names)

    def _legal_of(self, board: BaseBoard, names: Words) -> list[Action]:
        """One that is wrong is complained of, and the rest still count."""
        actions = []
        for name in names:
            try:
                actions.append(self._protocol.read_move(board, name))
            except CrossboardError as error:
                self._complain(str(error))
        return list(dict.fromkeys(actions))

    # Searches

    def _go(self, words: Words) -> None:
        """Every `go` gets an answer, even in a position that could not be read."""
        protocol = self._protocol
        try:
            board = self._current_board()
            go = protocol.read_go(words, board.turn)
            opponent = self._the_opponent()
            opponent.prepare(board)
        except CrossboardError as error:
            self._complain(str(error))
            self._send(protocol.write_answer(protocol.read_go(words, "first"), None, False))
            return
        only = self._legal_of(board, go.only) or board.legal_moves()
        only = [each for each in only if each not in self._banned and go.limit.depth != 0]
        lines = int(self._values.get("multipv", 1))
        self._search = Search(opponent, protocol, board, go, only, lines, self._send)
