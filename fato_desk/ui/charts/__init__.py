"""Charts. `bars`, `plot` and `columns` load pyqtgraph, so only a LateChart imports them."""
