"""Charts. `plot` loads pyqtgraph, which is slow, so it is imported only once a card is on screen."""
