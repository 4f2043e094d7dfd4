"""Where Deluxe and Adventure Edition differ in how a character is made."""
