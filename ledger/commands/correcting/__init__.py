"""Correcting the past. Each correction appends an entry, and none rewrites one."""
