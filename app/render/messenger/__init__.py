"""A seat's views as a messenger shows them: lines of text, and rows of buttons."""
