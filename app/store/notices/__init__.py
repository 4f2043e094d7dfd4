"""The rows of notices: where they go, those that wait to be sent, and how long each seat has been awaited."""
