"""What the editions and their Edges add to an attack: several targets, stray shots and reactions."""
