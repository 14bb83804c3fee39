"""The training set and its cost surface, in forms that take the same time for any number of points."""
