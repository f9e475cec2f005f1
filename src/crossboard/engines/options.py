"""The built-in opponent's options, and finding and checking any engine's."""

from functools import lru_cache

from crossboard.engines.messages import Option
from crossboard.errors import EngineError, quote, suggest
from crossboard.search.levels import LEVELS
from crossboard.search.network import AUTOMATIC
from crossboard.search.opponent import MAX_HASH_MEGABYTES, MAX_THREADS

HASH = Option("Hash", "spin", "16", 1, MAX_HASH_MEGABYTES)
LEVEL = Option("Level", "spin", str(LEVELS[-1]), LEVELS[0], LEVELS[-1])
SEED = Option("Seed", "spin", "0", 0, 2**31 - 1)
THREADS = Option("Threads", "spin", "1", 1, MAX_THREADS)
EVAL_FILE = Option("EvalFile", "string", AUTOMATIC)
BUILT_IN = HASH, LEVEL, SEED, THREADS, EVAL_FILE

# The protocols have different names for these.
_UCIS_NAMES = {
    "usi_hash": "hash",
    "hashsize": "hash",
    "usi_ponder": "ponder",
    "usi_multipv": "multipv",
    "usi_ownbook": "ownbook",
    "usebook": "ownbook",
    "usi_analysemode": "uci_analysemode",
    "usi_variant": "uci_variant",
    "usi_chess960": "uci_chess960",
}


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """The same for an option's name in any protocol. USI and UCCI allow no space in one."""
    key = name.lower().replace(" ", "_")
    return _UCIS_NAMES.get(key, key)


class Options(list[Option]):
    """Those that an engine lists."""

    def find(self, name: str) -> Option | None:
        alike = [each for each in self if key_of(each.name) == key_of(name)]
        return min(alike, key=lambda each: each.name.lower() != name.lower(), default=None)

    def require(self, engine: str, name: str) -> Option:
        if option := self.find(name):
            return option
        names = [each.name for each in self]
        hint = suggest(name, names) or f"; it has {', '.join(names) or 'none'}"
        raise EngineError(f"{engine} has no option {quote(name)}{hint}", "engine-option")


def check_value(engine: str, option: Option, value: str) -> None:
    # A line break would start a command of its own.
    if takes := "one line" if {"\n", "\r"} & set(value) else option.objection_to(value):
        reason = f"{engine}'s option {option.name} takes {takes}, not {quote(value)}"
        raise EngineError(reason, "engine-option")
