"""Merges writers' files into the catalogue. The formats and the rules are in data/recipe.md."""
