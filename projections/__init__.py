"""The pure core: events in, state, trace and findings out. Not a public API."""
