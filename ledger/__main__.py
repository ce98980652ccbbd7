from ledger.start import main

main("ledger")
