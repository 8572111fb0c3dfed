"""Orderings in other programs' formats, and as pictures."""
