"""Putting what has been worked out into words, tables and pages."""
