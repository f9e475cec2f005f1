"""PCN, the native format, in its two editions."""
