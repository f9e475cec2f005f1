"""Finding games: the filters, each worker's search, and what is made of the games found."""
