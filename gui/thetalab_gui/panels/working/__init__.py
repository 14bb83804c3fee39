"""The panel that works the cost or a step by hand."""
