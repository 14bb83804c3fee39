"""Presenting a lecture and editing its pages."""
