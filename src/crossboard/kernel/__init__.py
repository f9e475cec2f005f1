"""The kernel: one board that plays any pair of styles from tables. docs/kernel.md explains it.

Compiled, no index is checked here. So only `rules`, the FEN reader, `search` and `training` may use
all of it. Others come in through `machine`, `lookup` and `packed`, which check what they are given.
"""
