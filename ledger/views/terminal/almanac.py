from ledger.views.almanac import draw as draw  # MOVED
