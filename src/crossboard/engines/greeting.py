"""Starting an engine: finding its protocol, and waiting until it has loaded with its options."""

from collections.abc import Callable

from crossboard.engines.connection import Connection
from crossboard.engines.protocols import PROTOCOLS
from crossboard.engines.transport import Transport
from crossboard.errors import EngineError


def connect(
    open_transport: Callable[[], Transport],
    protocol: str | None,
    name: str,
    timeout: float,
    configure: Callable[[Connection], None],
) -> Connection:
    """An engine that was slow to start has heard other protocols' greetings after its own. Most
    ignore them, but some change to that protocol, and some end."""
    engine = _greeted(open_transport, [protocol] if protocol else list(PROTOCOLS), name, timeout)
    try:
        configure(engine)
        if engine.has_changed_protocol:
            engine.greet([engine.protocol.name], timeout)
            configure(engine)
    except BaseException as error:
        engine.close(politely=False)
        has_crashed = isinstance(error, EngineError) and error.code == "engine-crash"
        if not (has_crashed and engine.has_heard_later_greetings):
            raise
        return connect(open_transport, engine.protocol.name, name, timeout, configure)
    return engine


def _greeted(
    open_transport: Callable[[], Transport], protocols: list[str], name: str, timeout: float
) -> Connection:
    """Each protocol gets to be the first word of a process, since a wrong one may end it."""
    failures: list[EngineError] = []
    for first in range(len(protocols)):
        try:
            engine = Connection(open_transport(), name, timeout)
        except OSError as error:
            reason = f"cannot start {name}: {error.strerror or error}"
            raise EngineError(reason, "engine-start") from None
        has_waited = any(failure.code == "engine-timeout" for failure in failures)
        try:
            engine.greet(protocols[first:], timeout / 4 if has_waited else timeout)
        except BaseException as error:
            engine.close(politely=False)
            if not isinstance(error, EngineError):
                raise
            failures.append(error)
        else:
            return engine
    # An engine may end without a word at a wrong greeting, and give its reason only at its own.
    fullest = max(failures, key=lambda each: len(each.reason) * (each.code == "engine-crash"))
    tried = "UCI, USI or UCCI" if protocols[1:] else protocols[0].upper()
    raise EngineError(f"no {tried} engine answers: {fullest}", "engine-start")
