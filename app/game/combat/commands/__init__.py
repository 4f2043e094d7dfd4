"""What a player or the GM may do in a fight."""
