"""The names of encodings."""

import codecs

from crossboard.errors import RecordError, quote

# Python's own latin-1 and shift_jis lack characters that Windows programs write under those names.
_SUPERSETS = {"shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}


def encoding_named(name: str) -> str:
    try:
        known = codecs.lookup(name).name
        b"a".decode(known, "ignore")
    except (LookupError, ValueError):
        raise RecordError(f"there is no encoding {quote(name)}; try cp932, gbk or utf-16") from None
    return _SUPERSETS.get(known, known)
