"""What each seat sees, has explored and knows."""
