"""Questions about a state, which change nothing."""
