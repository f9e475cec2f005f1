"""The numbers that `History` keeps for each position. The build makes C constants of them."""

KEY = 0
EARLIER = 1  # Entries whose keys end alike form a chain.
SEEN = 2
DEADLINE = 3
MOVE = 4
SIZE = 5

CHAINS = 4096
LIMIT = 32  # The count's limit is kept in the deadline's number, from this bit up.
