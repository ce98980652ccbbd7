"""Notes, exports and backups."""
