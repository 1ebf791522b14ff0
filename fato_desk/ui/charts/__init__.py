"""Charts. Only `host` may be imported at start-up: the others load pyqtgraph."""
