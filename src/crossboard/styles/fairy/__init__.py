"""Fairy-Stockfish's variants.ini, as styles.

Its keys are documented at https://github.com/fairy-stockfish/Fairy-Stockfish, in src/variants.ini.
"""
