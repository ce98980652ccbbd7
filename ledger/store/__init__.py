"""The campaign file: an append-only, hash-chained SQLite log."""
