"""Sharing the blocks of an input among processes or a cluster."""
