"""The Scene, which holds every input; the Frame, which derives the rest; and the edits to a Scene."""
