"""Rows, transactions and migrations."""
