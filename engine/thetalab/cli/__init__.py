"""The command line: `thetalab fit`, and the options that it shares with `thetalab export`."""
