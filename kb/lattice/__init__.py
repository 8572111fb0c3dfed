"""The paper's ordering lattices: the order, its conflicts and its paths."""
