"""A knowledge base on disk: its evidence, its schema, and how it is built and read."""
