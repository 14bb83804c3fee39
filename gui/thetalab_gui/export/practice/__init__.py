"""Practice questions on paper."""
