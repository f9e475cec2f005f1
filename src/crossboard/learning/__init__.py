"""The opponent learns a game: self-play, fitting a network, and a match against the last one."""
