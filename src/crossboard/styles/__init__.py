"""Styles as data: their keys, their files, the ones that are known, and how two of them meet."""
