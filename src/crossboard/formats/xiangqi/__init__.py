"""Xiangqi's own formats. Its PGN is read with the rest, in `pgn`."""
