"""The main window: its layout, menus and help."""
