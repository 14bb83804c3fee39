"""Everything that can be done to the scene from a menu, a button or a key, a topic to a file."""
