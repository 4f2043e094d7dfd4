"""The expedition's page, for each audience."""
