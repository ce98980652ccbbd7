"""The machinery: events, the corrected timeline, state, timers, the trace and the fold."""
