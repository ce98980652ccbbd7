"""Results as JSON. `contract` is a promise to programs, and `answers` keeps it."""
