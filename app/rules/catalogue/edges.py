"""Background, leadership, professional and social Edges, and those of cards and Bennies."""

from app.rules.catalogue.entry import CatalogueEntry

ENTRIES: tuple[CatalogueEntry, ...] = ()
