"""State, drafts, commands, steps, the log, and how they are stored. No rule of the game is here."""
