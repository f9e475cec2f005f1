"""Regular expressions that are compiled at their first use. Most are for rare text, and to compile
them all would take as long as to referee a thousand games."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # Python then finds it without this method.
        return value


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """It has a pattern's methods, but the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))
