"""From a stream of bytes to games: its encoding, its format, and where each game starts."""
