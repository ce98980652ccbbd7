from ledger.views.odds import draw as draw  # MOVED
