"""Learning from ordinary text.

`sentences` streams those that have a cue, and `tokens` tags them. `constructions` finds each comparative;
`predications`, `verbs` and `subjects` go back from it to its target, and `standards` on to its standard,
with `arguments` and `phrases` for the names. Where no standard is given, `implicit` looks for one.
`masking` and `figures` put the result as a plain sentence on X and Y, which `extractor` gives to
the reader; `workers` runs all that on many cores. `disambiguation` and `linking` decide which thing each
name means, and `population` stores the facts.
"""
