"""Pictures on a map: the art that comes after its walls, and props."""
