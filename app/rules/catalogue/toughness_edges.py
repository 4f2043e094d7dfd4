"""Edges of wounds, recovery, fear and tests of will."""

from app.rules.catalogue.entry import CatalogueEntry

ENTRIES: tuple[CatalogueEntry, ...] = ()
