"""The rulebook, a value that the log carries: the games' own tables, and what a referee has changed."""
