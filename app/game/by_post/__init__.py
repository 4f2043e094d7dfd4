"""Games that run over days: who is awaited, and what happens when they stay away."""
