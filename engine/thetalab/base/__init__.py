"""Small tools that all layers use: array types, numbers as text, and safe writing of files."""
