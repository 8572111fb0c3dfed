"""Words and what they mean: scales, units, figures, mentions of X and Y, and factuality."""
