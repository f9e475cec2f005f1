"""A pair of styles on a board: the kernel's tables, the board, refusals and endings."""
