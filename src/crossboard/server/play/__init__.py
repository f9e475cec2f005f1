"""Live games: who sits where, what they may do, and what their pages are told."""
