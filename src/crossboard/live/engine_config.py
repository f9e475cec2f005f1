"""How to start an engine, in a form that can go to another process."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from msgspec import Struct

from crossboard.api.engine import Engine
from crossboard.errors import EngineError, quote
from crossboard.live.game import Computer

BUILT_IN = "builtin"
"""The word that stands for the built-in opponent where a command is asked for."""


class EngineConfig(Struct, frozen=True, omit_defaults=True):
    command: str = BUILT_IN
    options: dict[str, str] = {}
    protocol: Literal["uci", "usi", "ucci"] | None = None
    timeout: float = 10
    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None

    def __post_init__(self) -> None:
        if self.protocol not in (None, "uci", "usi", "ucci"):
            reason = f"a protocol is uci, usi or ucci, not {quote(str(self.protocol))}"
            raise EngineError(reason, "engine-option")
        for name in "timeout", "seconds", "nodes", "depth":
            amount = getattr(self, name)
            if amount is not None and not 0 < amount < 2**62:
                raise EngineError(f"{name} must be above 0, not {amount}", "engine-option")

    @classmethod
    def of(cls, command: str | None, settings: Iterable[str], **limits: float | None) -> Self:
        """Each setting is NAME=VALUE. A field's name, in lower case, sets that field, and any
        other is one of the engine's options."""
        fields: dict[str, Any] = {k: v for k, v in limits.items() if v is not None}
        kinds = {"protocol": str, "timeout": float, "seconds": float, "nodes": int, "depth": int}
        options, own = {}, {}
        for setting in settings:
            name, equals, value = map(str.strip, setting.partition("="))
            try:
                if not (name and equals):
                    raise ValueError
                if name in kinds:
                    own[name] = kinds[name](value)
                else:
                    options[name] = value
            except ValueError:
                reason = f"{quote(setting)} is not a setting: write one like Hash=64 or nodes=5000"
                raise EngineError(reason, "engine-option") from None
        if own.keys() & limits.keys():  # A limit of its own replaces those that are shared.
            fields = {}
        return cls(BUILT_IN if command is None else command, options, **(fields | own))

    @property
    def has_limit(self) -> bool:
        return (self.seconds, self.nodes, self.depth) != (None, None, None)

    def start(self) -> Engine:
        command = None if self.command == BUILT_IN else self.command
        return Engine(command, protocol=self.protocol, options=self.options, timeout=self.timeout)

    def computer(self, engine: Engine) -> Computer:
        return Computer(engine, self.seconds, self.nodes, self.depth)
