"""Calendars as referees keep them: one module for each kind of file."""
