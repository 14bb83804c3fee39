"""The sentences and worked formulas that explain a Frame."""
