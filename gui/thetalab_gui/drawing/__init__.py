"""Painting with QPainter: marks and labels for which pyqtgraph has no item."""
