"""Edges of attack and defence."""

from app.rules.catalogue.entry import CatalogueEntry

ENTRIES: tuple[CatalogueEntry, ...] = ()
