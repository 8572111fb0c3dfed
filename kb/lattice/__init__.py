"""The paper's ordering lattices: the order, its conflicts, its paths, and what to collect next."""
