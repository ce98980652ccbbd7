"""`writeup`: an evening's page, read line by line, asked about, and recorded whole."""
