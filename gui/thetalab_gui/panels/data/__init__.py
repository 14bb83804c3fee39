"""The panel of the points and the line."""
