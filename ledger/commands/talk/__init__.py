"""Table talk at work: what a line means in this campaign, at this moment."""
