"""Presenter mode: the class’s view, the teacher’s console, and getting about a lecture."""
