"""Starting a campaign and sitting down to it."""
