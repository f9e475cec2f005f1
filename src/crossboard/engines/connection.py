"""The state of one running engine, from its greeting through its options to its games."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from time import monotonic

from msgspec.structs import replace

from crossboard.engines import variants
from crossboard.engines.folder import Folder
from crossboard.engines.messages import Option, Result, whole_number
from crossboard.engines.options import Options, check_value, key_of
from crossboard.engines.protocols import PROTOCOLS
from crossboard.engines.protocols.dialects import dialect_of
from crossboard.engines.protocols.uci import Uci
from crossboard.engines.transport import Transport
from crossboard.errors import EngineError, quote
from crossboard.rules.board import BaseBoard

_MOST_OPTIONS = 1000
_MOST_REMARKS = 5
_SECONDS_TO_QUIT = 1
_SECONDS_FOR_A_GREETING = 0.5  # After so long a silence, the next protocol's is tried.
_SECONDS_FOR_A_SECOND_ANSWER = 0.02
# Output shows that an engine is loading, but a program that prints for ever is no engine.
_MOST_TIMEOUTS_TO_LOAD, _MOST_LINES_TO_LOAD = 30, 20_000
_OKS = {f"{name}ok": name for name in PROTOCOLS}
# What shōgi engines keep back from byōyomi for a network's delay: YaneuraOu 1,120 ms, Apery 500.
_MARGINS, _MILLISECONDS_FOR_A_PIPE = ("NetworkDelay2", "Byoyomi_Margin", "ByoyomiMargin"), 100


class Connection:
    def __init__(self, transport: Transport, name: str, timeout: float) -> None:
        self.protocol, self.name, self.timeout = Uci(), name, timeout
        self.options = Options()
        self.has_changed_protocol = self.has_heard_later_greetings = False
        self.was_stopped = False
        self._transport = transport
        self._last_line, self._remarks = "", deque[str](maxlen=_MOST_REMARKS)
        self._values: dict[str, str] = {}
        self._users_values: dict[str, str] = {}
        self._is_ready = self._is_in_game = False

    def send(self, line: str) -> None:
        self._transport.send(line)

    def receive(self, deadline: float) -> list[str] | None:
        """The words of the next line, which may be none, or None at the deadline."""
        try:
            left = deadline - monotonic()
            line = self._transport.receive(left) if left > 0 else None
        except EOFError:
            how = self._transport.close(0)
            said = " / ".join(self._remarks)
            said = f"; it had said {quote(said, 1000)}" if said else ""
            raise self.error(f"ended without answering ({how}){said}", "engine-crash") from None
        if line is None:
            return None
        if words := line.split():
            self._last_line = line
            self._note(words)
        return words

    def _note(self, words: list[str]) -> None:
        """Engines give the reason for a crash in `info string`, or in lines of no protocol."""
        if words[0] in (*_OKS, "bestmove", "nobestmove"):
            self._remarks.clear()
        elif words[:2] in (["info", "string"], ["info", "message"]):
            self._remarks.append(" ".join(words[2:])[:200])
        elif words[0] not in ("id", "option", "info", "readyok"):
            self._remarks.append(" ".join(words)[:200])

    def _while_loading(self, awaited: str, seconds: float) -> Iterator[list[str]]:
        """Its lines, until it has been silent for that long. Even an empty one counts, since
        YaneuraOu sends those while it loads."""
        start = last = monotonic()
        end, lines = start + _MOST_TIMEOUTS_TO_LOAD * seconds, 0
        while (words := self.receive(min(last + seconds, end))) is not None:
            yield words
            if (lines := lines + 1) < _MOST_LINES_TO_LOAD:
                last = monotonic()
        raise self.timed_out(awaited, monotonic() - start)

    def error(self, reason: str, code: str) -> EngineError:
        return EngineError(f"{self.name} {reason}", code)

    def timed_out(self, awaited: str, seconds: float) -> EngineError:
        said = f"; its last line was {quote(self._last_line, 200)}" if self._last_line else ""
        return self.error(f"sent no {awaited} in {seconds:.3g} s{said}", "engine-timeout")

    def close(self, politely: bool = True) -> None:
        if politely:
            self.send("quit")
        self._transport.close(_SECONDS_TO_QUIT * politely)

    # The greeting

    def greet(self, protocols: Sequence[str], seconds: float) -> None:
        """Try each protocol's greeting. `isready` would show a wrong one sooner, but it makes an
        engine load before it has its options."""
        sent, heard = self._send_greetings(protocols, seconds)
        name, listed = self.name, list[list[str]]()
        for words in chain(heard, self._while_loading(f"{protocols[0]}ok", seconds)):
            if words[:2] == ["id", "name"] and words[2:]:
                name = " ".join(words[2:])[:100]
            elif words[:1] == ["option"] and len(listed) < _MOST_OPTIONS:
                listed.append(words[1:])
            elif len(words) == 1 and (protocol := _OKS.get(words[0], "")) in protocols:
                break
        self.name, self.options = name, Options(map(Uci().read_option, listed))
        self.protocol, self._values = dialect_of(protocol, name, self.options), {}
        self.has_heard_later_greetings = protocol in sent[:-1]

    def _send_greetings(
        self, protocols: Sequence[str], seconds: float
    ) -> tuple[Sequence[str], list[list[str]]]:
        """The next goes when the engine is silent, or complains of the last. Gives those that were
        sent, and the line with which an answer began, if one has."""
        for count, protocol in enumerate(protocols[:-1], 1):
            self.send(protocol)
            deadline = monotonic() + min(_SECONDS_FOR_A_GREETING, seconds)
            while (words := self.receive(deadline)) is not None:
                if words and words[0] in ("id", "option", *_OKS):
                    return protocols[:count], [words]
                if protocol in re.findall(r"\w+", " ".join(words)):
                    break
        self.send(protocols[-1])
        return protocols, []

    def wait_until_ready(self) -> None:
        self.send("isready")
        for words in self._while_loading("readyok", self.timeout):
            if words == ["readyok"]:
                break
            self.has_changed_protocol |= len(words) == 1 and words[0] in _OKS
        self._is_ready, self.was_stopped = True, False

    # Options

    def configure(self, settings: Mapping[str, str], folder: Folder | None) -> None:
        """Ours go first, and only where the user has given none."""
        if self.protocol.name == "usi":  # Its engines have these without listing them.
            unlisted = Option("USI_Hash", "spin"), Option("USI_Ponder", "check")
            self.options += [each for each in unlisted if not self.options.find(each.name)]
        users = {}
        for name, value in settings.items():
            option = self.options.require(self.name, name)
            if key_of(name) == "uci_variant":
                # An engine may know more games than it listed, from a file that a setting names.
                option = replace(option, type="string")
            elif folder:
                value = folder.setting(option, value)
            check_value(self.name, option, value)
            users[option.name] = value
        self._users_values = users
        self._set_defaults(folder)
        for name, value in users.items():
            self._set(name, value)
        for option in filter(None, map(self.options.find, _MARGINS)):
            milliseconds = whole_number(self._values.get(option.name, option.default)) or 0
            self.protocol.byoyomi_margin = max(milliseconds, 0) / 1000
        self.wait_until_ready()

    def _set_defaults(self, folder: Folder | None) -> None:
        if self.protocol.name == "ucci" and (option := self.options.find("usemillisec")):
            self._set(option.name, "true")
        if self.protocol.name == "usi":
            self.prefer("USI_Ponder", "false")
        for option in self.options:
            is_margin = option.name in _MARGINS
            if is_margin and (whole_number(option.default) or 0) > _MILLISECONDS_FOR_A_PIPE:
                self.prefer(option.name, str(_MILLISECONDS_FOR_A_PIPE))
            elif folder and option.type in ("string", "filename"):
                self.prefer(option.name, folder.default(option))

    def prefer(self, name: str, value: str | None) -> None:
        """As `set`, unless the user has set the option."""
        option = self.options.find(name)
        if option and option.name not in self._users_values:
            self.set(name, value)

    def set(self, name: str, value: str | None) -> None:
        """Only if the engine has the option, takes the value, and has another. None stands for
        the user's value, or else the default."""
        if option := self.options.find(name):
            usual = self._users_values.get(option.name, option.default)
            value = usual if value is None else value
            is_new = self._values.get(option.name, option.default) != value
            if is_new and not {"\n", "\r"} & {*value} and not option.objection_to(value):
                self._set(option.name, value)

    def _set(self, name: str, value: str) -> None:
        self._values[name] = value
        self.send(self.protocol.write_setoption(name, value))

    # Games

    def begin_game(self, styles: variants.Styles) -> None:
        """A USI engine may load its files at every `isready`, so it is asked only when it must."""
        before = dict(self._values)
        self._choose_game(styles)
        if not self._is_ready:
            self._forget()
        if not self.protocol.has_gameover:
            self.send(self.protocol.new_game)
            self.wait_until_ready()
        else:
            if not self._is_ready or self._values != before:
                self.wait_until_ready()
            self.send(self.protocol.new_game)
        self._is_in_game = True

    def _forget(self) -> None:
        """A new game need not clear every table. Stockfish and its kin keep those for pawns and
        material, which change their answers, until their threads are made anew."""
        if button := self.options.find("Clear Hash"):
            self.send(self.protocol.write_setoption(button.name, ""))
            if threads := self.options.find("Threads"):
                self._set(threads.name, self._values.get(threads.name, threads.default))

    def end_game(self, result: Result) -> None:
        if self._is_in_game and self.protocol.has_gameover:
            self.send(f"gameover {result}")
        self._is_ready, self._is_in_game = self._is_ready and not self._is_in_game, False

    def skip_late_answer(self) -> None:
        """An engine may answer both `go` and `stop`, if the two crossed."""
        if self.was_stopped and not self.protocol.has_gameover:
            self.wait_until_ready()
        deadline = monotonic() + _SECONDS_FOR_A_SECOND_ANSWER
        while self.was_stopped and self.receive(deadline) is not None:
            pass
        self.was_stopped = False

    @property
    def _is_variant_given(self) -> bool:
        return "uci_variant" in map(key_of, self._users_values)

    @property
    def _takes_any_game(self) -> bool:
        """crossboard lists some pairs, and takes any pair on any board."""
        option = self.options.find("UCI_Variant")
        return option is not None and any("/" in each for each in option.choices)

    def require_size(self, board: BaseBoard) -> None:
        """A FEN of another size is misread, and not refused."""
        is_usual = (board.width, board.height) == board.styles[0].board
        if not (is_usual or self._takes_any_game or self._is_variant_given):
            reason = f"does not play {board.styles[0].name} on {board.width}×{board.height} squares"
            raise self.error(reason, "engine-unsupported")

    def _choose_game(self, styles: variants.Styles) -> None:
        if self._is_variant_given:
            return
        option = self.options.find("UCI_Variant")
        known = (option.choices or (option.default,)) if option else (self.protocol.game,)
        fits_protocol = self.protocol.name == "uci" or all(
            style.fen == self.protocol.game for style in styles
        )
        for name, is_shuffled in variants.settings_for(styles) if fits_protocol else ():
            is_known = name in known or (self._takes_any_game and "/" in name)
            if is_known and (not is_shuffled or self.options.find("UCI_Chess960")):
                self.set("UCI_Variant", name)
                self.set("UCI_Chess960", str(is_shuffled).lower())
                return
        under = f" under {self.protocol.name.upper()}" if not fits_protocol else ""
        raise self.error(f"does not play {variants.name_of(styles)}{under}", "engine-unsupported")
