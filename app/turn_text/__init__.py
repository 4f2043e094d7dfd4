"""A turn as people type it: read, and then rehearsed on what the seat knows."""
