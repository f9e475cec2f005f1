"""Filters and files, either of which is mangled. A search that skims must find what one does that
reads every game in full."""

import warnings
from pathlib import Path
from random import Random

import crossboard as cb
from crossboard.api import finding
from crossboard.archive.find import listing
from crossboard.archive.find.matcher import matcher_for, parse_filters
from crossboard.archive.find.worker import Searcher
from crossboard.formats.base import ReadOptions
from fuzz.mutations import mutated

_FILTERS = {
    "player": ("a", "white", "Müller, K", "先手"),
    "event": ("e", "club night"),
    "rating": ("1500", "..2400"),
    "date": ("2024-02..2025", "1990.01.31.."),
    "result": ("1-0,draw", "*"),
    "ending": ("checkmate,resignation",),
    "plies": ("4..60",),
    "time_control": ("blitz, 5+3", "10m 30s"),
    "style": ("chess", "shogi,chess/*"),
    "tag": ("Result=1-0", "Round=1..9", "Event=*a*", "ECO=A..C"),
    "moves": ("1. e4 e5", "d4", "▲７六歩△３四歩", "h2e2"),
    "position": (
        "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2",
        "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w",
    ),
    "pattern": ("Nf3 pe5 .e2", "Kg1 Ph2", "P76 +b2b"),
    "material": ("Q2R2B2N7PP* v ...", "KRP*vKRP*"),
}


def search(rng: Random, path: Path, texts: list[str]) -> None:
    values: dict[str, object] = {"invert": rng.random() < 0.1}
    is_file_mangled = rng.random() < 0.6
    for name in rng.sample(list(_FILTERS), rng.randint(1, 2)):
        value = rng.choice(_FILTERS[name])
        values[name] = value if is_file_mangled else mutated(value, _FILTERS[name], rng)
    if not values.keys().isdisjoint(("position", "pattern", "material")):
        values |= {"swapped": rng.random() < 0.3, "variations": rng.random() < 0.3}
    text = rng.choice(texts)
    text = mutated(text, texts, rng) if is_file_mangled else text
    path.write_bytes(text.encode(errors="replace"))
    filters = parse_filters(values)
    searcher = Searcher(filters, listing.as_json, "summary")
    with warnings.catch_warnings(action="ignore"):
        hits = finding.search(searcher, path, ReadOptions(), 1, None)
        skimmed = {hit.index: hit.match for hit in hits}
        cb.openings(path, depth=4, jobs=1, **values | {"unique": True})
    for game in cb.read(path):
        if not game.problems:
            assert skimmed.get(game.index) == matcher_for(filters).test(game), "skimming differs"
