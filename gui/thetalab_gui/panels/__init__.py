"""The linked panels, each of which draws a Frame, and the grid that holds them."""
