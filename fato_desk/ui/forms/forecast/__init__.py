"""A fight's forecast, as the prep, the odds and the table all show it."""
