"""Edges that need more than a bonus: leadership, cards to give, shared Bennies and borrowed skills."""
