"""Theta Lab’s window."""

VERSION = "0.1.0"
