"""The default solver: retrieve things by words and embeddings, then rank pairs. Start at `solver.py`."""
