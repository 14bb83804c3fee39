"""A lecture as a PDF to take away: a handout, a worksheet or slides."""
