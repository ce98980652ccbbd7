from ledger.parsing.names import singulars as singulars  # MOVED
