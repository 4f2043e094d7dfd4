"""The state of a table, what each seat knows of it, and the commands that change it. Pure."""
