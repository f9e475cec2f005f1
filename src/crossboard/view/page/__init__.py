"""A page that replays games, in one file that works offline."""
