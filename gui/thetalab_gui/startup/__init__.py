"""Starting the app: the command, the Qt application, and reporting what goes wrong."""
