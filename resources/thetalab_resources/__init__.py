"""Files that ship with the app. Read them with importlib.resources."""
