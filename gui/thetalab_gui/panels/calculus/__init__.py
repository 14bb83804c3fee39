"""The panels that show the calculus: the derivation, the algorithm and the normal equation."""
