"""A network's file: what it holds, the rules that it is for, and where one is found."""

import os
import warnings
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated

import msgspec
import zstandard
from msgspec import Meta, Struct

from crossboard.errors import EngineError, NetworkWarning
from crossboard.rules.setup import Setup
from crossboard.styles.schema import Style, Weight

VERSION = 1
AUTOMATIC, NO_NETWORK = "auto", "none"
"""What `EvalFile` may be, besides a path."""

SHIPPED = Path(__file__).with_name("networks")
_MAGIC = b"crossboard network "
_MOST_BYTES = 256 << 20
# A network still holds when one of these keys of a style is changed.
_NO_RULES = {
    *("name", "about", "inherits", "letter", "other_letters", "sides", "notation", "fen", "art"),
    *("glyph", "san_letter", "also_written", "army", "second_army", "hand", "start", "weights"),
    *("written", "shuffled", "set_ups", "odds", "image"),
}

ArmyWeights = dict[str, dict[str, tuple[Weight, Weight]]]
"""One army's weights, by piece and by term."""


class Network(Struct, frozen=True, eq=False):
    """docs/networks.md gives the layout. `terms` and `outputs` have an item for each army."""

    game: Annotated[str, Meta(pattern=r"^[-a-z0-9]{1,120}\Z")]
    rules: str
    width: Annotated[int, Meta(ge=32, le=256, multiple_of=32)]
    terms: list[ArmyWeights]
    rows: bytes
    outputs: list[list[Annotated[int, Meta(ge=-2047, le=2047)]]]
    positions: int
    """How many it has learnt from."""

    def encoded(self) -> bytes:
        packer = zstandard.ZstdCompressor(level=9, write_checksum=True)
        return b"%s%d\n" % (_MAGIC, VERSION) + packer.compress(msgspec.msgpack.encode(self))


def armies(setup: Setup) -> list[Style]:
    """Whichever side moves first, they are in the order of their names."""
    return sorted(set(setup.styles), key=lambda style: style.name)


def game_name(setup: Setup) -> str:
    return "-".join([*(style.name for style in armies(setup)), f"{setup.width}x{setup.height}"])


def rules_digest(setup: Setup) -> str:
    return _digest(*armies(setup))


@lru_cache(maxsize=64)
def _digest(*styles: Style) -> str:
    rules = msgspec.json.encode(list(map(_rules_in, styles)), order="sorted")
    return sha256(rules).hexdigest()[:8]


def _rules_in(value: object) -> object:
    """A key at its default is left out, so that a release which adds one changes no digest."""
    if isinstance(value, dict):
        return {key: _rules_in(each) for key, each in value.items()}
    if not isinstance(value, Struct):
        return value
    return {
        field.encode_name: _rules_in(each)
        for field in msgspec.structs.fields(value)
        if field.name not in _NO_RULES and (each := getattr(value, field.name)) != field.default
        if each != {}
    }


def file_name(setup: Setup) -> str:
    return f"{game_name(setup)}-{rules_digest(setup)}.network"


def users_folder() -> Path:
    from platformdirs import user_data_path

    named = os.environ.get("CROSSBOARD_NETWORKS")
    return Path(named) if named else user_data_path("crossboard", appauthor=False) / "networks"


def network_for(setup: Setup, choice: str = AUTOMATIC) -> Network | None:
    """`choice` is the option `EvalFile`. The user's own network comes before a shipped one."""
    if choice == NO_NETWORK:
        return None
    path = _found(setup) if choice in (AUTOMATIC, "", "<empty>") else Path(choice)
    if path is None:
        return None
    network = load(path)
    if network.game != game_name(setup):
        raise _refusal(path, f"is a network for {network.game}, not for {game_name(setup)}")
    if network.rules != rules_digest(setup):
        raise _refusal(path, f"was trained for other rules of {network.game}")
    return network


def _found(setup: Setup) -> Path | None:
    for folder in users_folder(), SHIPPED:
        if os.path.isfile(path := folder / file_name(setup)):  # noqa: PTH113, which never raises
            return path
    for other in users_folder().glob(f"{game_name(setup)}-*.network"):
        reason = f"{other} is not used: it was trained for other rules"
        warnings.warn(reason, NetworkWarning, stacklevel=1)
    return None


def load(path: Path) -> Network:
    try:
        status = path.stat()
        return _read(path.absolute(), (status.st_ino, status.st_mtime_ns, status.st_size))
    except OSError as error:
        raise _refusal(path, f"cannot be read: {error.strerror}") from None


@lru_cache(maxsize=16)
def _read(path: Path, _identity: object) -> Network:
    with path.open("rb") as file:
        head = file.readline(64)
        if not head.startswith(_MAGIC):
            raise _refusal(path, "is not a network of crossboard's")
        version = head.removeprefix(_MAGIC).strip()
        if version.isdigit() and int(version) > VERSION:
            raise _refusal(path, f"has version {int(version)}, and needs a later crossboard")
        try:
            packed = file.read(_MOST_BYTES)
            if (
                version == b"%d" % VERSION
                and 0 < zstandard.frame_content_size(packed) < _MOST_BYTES
            ):
                data = zstandard.ZstdDecompressor().decompress(packed, allow_extra_data=False)
                return msgspec.msgpack.decode(data, type=Network)
        except (zstandard.ZstdError, msgspec.DecodeError, UnicodeDecodeError):
            pass
    raise _refusal(path, "is damaged")


def _refusal(path: Path, reason: str) -> EngineError:
    return EngineError(f"{path} {reason}", "bad-network")
