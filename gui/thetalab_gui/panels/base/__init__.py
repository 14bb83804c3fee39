"""The base classes of all panels and plots."""
