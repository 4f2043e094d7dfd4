"""The Notices window, and a module for each service that can be linked there."""
