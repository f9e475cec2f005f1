"""Converting many games: the job, each worker's part, and the files that come of it."""
