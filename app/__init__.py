"""Cornerwise: the tabletop that referees."""
