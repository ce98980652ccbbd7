"""Parties and bestiaries, in every shape of file that the ledger reads."""
