"""The later edition of PCN, in which `setup` is an object and each move is one of the `plies`.

Both editions allow custom keys, and each keeps there what only the other has a place for: a
record in `meta.later_edition` and its moves' notes, and a document in `meta.crossboard`.
"""
