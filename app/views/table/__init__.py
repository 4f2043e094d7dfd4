"""People, the log, posts and past moments, as one seat knows them."""
