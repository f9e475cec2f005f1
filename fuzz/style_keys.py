"""Styles that set keys at random. The keys come from the schema, so none is forgotten."""

import json
from random import Random

from msgspec import inspect

import crossboard as cb
from crossboard.styles import registry, terms
from crossboard.styles.schema import Style

_SCHEMA = inspect.type_info(Style)
_BETZA = "K", "Q", "N", "R2", "mRcpR", "fmWfcF", "nN", "nA", "gQ", "NN", "fsW", "fR", "CZ", "pB", ""
_RANKS = "8", "4K3", "RNBQKBNR", "PPPPPPPP", "LNSGKGSNL", "K", "P1P"


def with_random_keys(rng: Random) -> str:
    parent = registry.get_style(rng.choice(cb.style_names()))
    settings = dict(_Maker(rng, parent).setting() for _ in range(rng.randint(1, 3)))
    own = {"name": '"fuzzed"', "letter": f'"{parent.letter}"', "inherits": f'"{parent.name}"'}
    return "".join(f"{key} = {value}\n" for key, value in (own | settings).items())


class _Maker:
    def __init__(self, rng: Random, parent: Style) -> None:
        self.rng, self.parent = rng, parent

    def setting(self) -> tuple[str, str]:
        """A dotted key, and its value in TOML."""
        kind, keys = _SCHEMA, []
        while not keys or (self._is_table(kind) and self.rng.random() < 0.9):
            if isinstance(kind, inspect.DictType):
                key, kind = self._word(keys[-1], kind.key_type), kind.value_type
            else:
                # A table has many keys below it, so it is chosen more often.
                weights = [1 + 5 * self._is_table(each.type) for each in kind.fields]
                (field,) = self.rng.choices(kind.fields, weights)
                key, kind = field.encode_name, field.type
            keys.append(key)
            kind = self._one_of(kind)
        value = "false" if self.rng.random() < 0.1 else self._value(keys[-1], kind)
        return ".".join(map(json.dumps, keys)), value

    def _is_table(self, kind: inspect.Type) -> bool:
        return isinstance(self._one_of(kind), inspect.StructType | inspect.DictType)

    def _one_of(self, kind: inspect.Type) -> inspect.Type:
        if not isinstance(kind, inspect.UnionType):
            return kind
        return self.rng.choice([each for each in kind.types if each != inspect.NoneType()])

    def _value(self, key: str, kind: inspect.Type) -> str:
        rng = self.rng
        match kind := self._one_of(kind):
            case inspect.BoolType():
                return rng.choice(["true", "true", "false"])
            case inspect.IntType() | inspect.FloatType():
                return str(rng.choice([kind.ge, kind.le, rng.randint(1, 10), rng.randint(1, 3)]))
            case inspect.LiteralType():
                return json.dumps(rng.choice(kind.values))
            case inspect.TupleType() | inspect.VarTupleType():
                items = getattr(kind, "item_types", None) or [kind.item_type] * rng.randint(0, 3)
                return f"[{', '.join(self._value(key, each) for each in items)}]"
            case inspect.DictType():
                name = json.dumps(self._word(key, kind.key_type))
                return f"{{{name} = {self._value(key, kind.value_type)}}}"
            case inspect.StructType():
                chosen = [each for each in kind.fields if each.required or rng.random() < 0.2]
                pairs = (f"{f.encode_name} = {self._value(f.name, f.type)}" for f in chosen)
                return f"{{{', '.join(pairs)}}}"
        return json.dumps(self._word(key, kind), ensure_ascii=False)

    def _word(self, key: str, kind: inspect.StrType) -> str:
        """One that is likely to fit the key."""
        parent, pattern = self.parent, kind.pattern or ""
        if "A-Z" in pattern:
            return self.rng.choice([*parent.pieces, *parent.pieces, "Z", "+Z"])
        if "a-p" in pattern:
            return self.rng.choice("acehp") + self.rng.choice(["1", "4", "16"]) * ("9" in pattern)
        if kind.max_length == 100:
            return "".join(self.rng.choices(_BETZA, k=self.rng.randint(1, 2)))
        return self.rng.choice(
            {
                "army": [*parent.army, *_RANKS],
                "second_army": [*parent.army, *_RANKS],
                "hand": ["", *parent.pieces, "2P"],
                "start": [cb.Board.start(parent).feen()],
                "pair": registry.style_names(),
                "inherits": registry.style_names(),
                "glyph": ["王", "ferz", "<&>", ""],
            }.get(key)
            or (terms.names() if key in parent.pieces else [*parent.zones, "other"])
        )
