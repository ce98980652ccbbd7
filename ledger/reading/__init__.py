"""Working out what the reading commands show. Nothing here draws or writes."""
