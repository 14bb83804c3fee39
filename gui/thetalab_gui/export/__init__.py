"""Exports: pictures, animations, CSV files and handouts."""
