"""Routes, sockets and cookies. It decides nothing about the game or its secrets."""
