"""Routes, sockets and cookies. Thin."""
