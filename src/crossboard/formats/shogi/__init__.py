"""What the shogi formats share. Each reader parses a game, and `builder` plays it."""
