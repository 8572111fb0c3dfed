"""The paper's semantic-driven model. Start at `solver.py`."""
