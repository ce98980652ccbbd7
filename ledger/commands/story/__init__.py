"""Time passing, and marking the story."""
