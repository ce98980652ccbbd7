"""The referee's screen and the players' phones: a thin layer over the same commands and queries."""
