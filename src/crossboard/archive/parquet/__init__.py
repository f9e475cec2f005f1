"""Games and plies as Parquet tables."""
