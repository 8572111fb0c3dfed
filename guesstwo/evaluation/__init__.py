"""Evaluating and ablating solvers, and reporting the results."""
