"""An open campaign: replaying its log, and adding to it."""
