"""Questions put to a stored knowledge base."""
