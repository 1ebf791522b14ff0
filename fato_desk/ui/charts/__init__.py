"""Charts. `bars` and `plot` load pyqtgraph, so only a LateChart imports them."""
