"""The migration of exports in format 1, which held commands and not events.

It reads each line as releases 1.0 and 1.1 did, and owes nothing to what a command means today.
"""
