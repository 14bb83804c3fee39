"""Lectures: pages, their reveals and questions, and the ways to turn and edit them."""
