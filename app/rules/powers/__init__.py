"""Powers: what they are made of, who can cast them, and what a casting comes to."""
