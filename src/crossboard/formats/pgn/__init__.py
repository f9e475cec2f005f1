"""PGN, for chess and its variants, makruk and xiangqi."""
