"""The survival crawl: a secret map of floors, and the parties that walk it hour by hour."""
