"""Arcane Backgrounds, and the Edges of those who cast."""

from app.rules.catalogue.entry import CatalogueEntry

ENTRIES: tuple[CatalogueEntry, ...] = ()
