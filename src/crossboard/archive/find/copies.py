"""Which of the games with one main line are copies of others."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec import Struct

from crossboard.archive.find.names import may_be_one_name, name_words
from crossboard.archive.find.statement import Statement

_NAMES = {"white", "black", "red", "event", "site", "annotator", "whiteteam", "blackteam"}

_Facts = dict[str, str]
_Term = tuple[str, str] | int


def originals(statements: Iterable[tuple[int, Statement]], by_moves_alone: bool) -> list[int]:
    """The numbers of the games to keep. Of copies, that is the one that says most, or the first."""
    games = [_Game(number, said.facts(), said.notes) for number, said in statements]
    games.sort(key=_Game.detail, reverse=True)
    return [game.number for game in (games[:1] if by_moves_alone else filter(_Kept().add, games))]


class _Game(Struct, gc=False):
    number: int
    facts: _Facts
    notes: list[int]
    of_copies: frozenset[tuple[str, str]] = frozenset()

    def detail(self) -> tuple[int, int, int]:
        names = (word for name in ("white", "black") for word in _words(name, self.facts))
        return len(self.notes), len(self.facts), sum(map(len, names))

    def take_as_copy(self, facts: _Facts, notes: list[int]) -> bool:
        """A copy must agree with the earlier copies too, or else a game that names nobody would
        stand for two games between different players."""
        for name, value in (*self.facts.items(), *self.of_copies):
            if name in facts and not _agree(name, value, facts[name]):
                return False
        if not set(notes).issubset(self.notes):
            return False
        self.of_copies |= facts.items() - self.facts.items()
        return True


class _Kept:
    """A short game may be played a million times, so each is compared with only a few others."""

    def __init__(self) -> None:
        self._by_names: defaultdict[frozenset[str], _Index] = defaultdict(_Index)

    def add(self, game: _Game) -> bool:
        """False if the game is a copy of one that is kept."""
        facts, notes = game.facts, game.notes
        for names, index in self._by_names.items():
            shared = {name: facts[name] for name in facts if name in names}
            if any(each.take_as_copy(facts, notes) for each in index.candidates(shared, notes)):
                return False
        self._by_names[frozenset(facts)].add(game)
        return True


class _Index:
    """Games that give the same facts, by each word of those and by each note."""

    def __init__(self) -> None:
        self._all: list[_Game] = []
        self._by_term: defaultdict[_Term, list[_Game]] = defaultdict(list)

    def add(self, game: _Game) -> None:
        self._all.append(game)
        terms: set[_Term] = {*game.notes}
        terms |= {(name, word) for name in game.facts for word in _words(name, game.facts)}
        for term in terms:
            self._by_term[term].append(game)

    def candidates(self, facts: _Facts, notes: list[int]) -> Iterable[_Game]:
        """An original has each of its copy's notes, and a word of each fact. The rarest is used."""
        get = self._by_term.get
        choices = [[self._all], *([get(note, [])] for note in notes)]
        choices += ([get((name, word), []) for word in _words(name, facts)] for name in facts)
        fewest = min(choices, key=lambda lists: sum(map(len, lists)))
        return (game for games in fewest for game in games)


def _is_name(name: str, value: str) -> bool:
    return name in _NAMES and "://" not in value


def _words(name: str, facts: _Facts) -> Collection[str]:
    value = facts.get(name, "")
    return name_words(value) if _is_name(name, value) else [value]


def _agree(name: str, one: str, other: str) -> bool:
    return one == other or (_is_name(name, one + other) and may_be_one_name(one, other))
