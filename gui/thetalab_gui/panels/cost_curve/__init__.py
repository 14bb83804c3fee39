"""The cost curve panel."""
