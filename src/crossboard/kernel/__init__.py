"""The kernel: one mailbox board that plays any pair of styles from tables.

Each module with a `.pxd` beside it is compiled by Cython where a C compiler is at hand, and runs
as plain Python where none is. Compiled, an index is not checked, so only the squares and pieces
that `pan.encode` and `codes` make may be passed in.
"""
