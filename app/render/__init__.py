"""Views into HTML fragments and pictures, in a language."""
