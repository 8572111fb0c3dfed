"""Learning from ordinary text, in four steps.

`sentences` streams those that may compare; `claims` finds two names in one, masks them as X and Y and asks
the reader; `workers` runs that on many cores; `naming` decides which thing each name means.
"""
