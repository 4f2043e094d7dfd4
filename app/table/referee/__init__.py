"""The rules at work: steps that roll, decide, and wait for answers."""
