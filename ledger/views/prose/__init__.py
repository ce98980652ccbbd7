"""Results in words, for every medium alike."""
