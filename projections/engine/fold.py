from projections.fold import play as play  # MOVED
