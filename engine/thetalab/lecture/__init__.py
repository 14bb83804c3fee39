"""Lectures: pages, their reveals and challenges, and the ways to turn and edit them."""
