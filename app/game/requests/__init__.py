"""Rolls that the GM asks for, dramatic tasks, chases, and time passing."""
