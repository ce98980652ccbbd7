from ledger.parsing.shells import expanded as expanded  # MOVED
