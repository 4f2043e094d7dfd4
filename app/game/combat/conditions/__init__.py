"""Conditions, and the actions and mishaps that bring them: Tests, grappling, fear, falls and injuries."""
