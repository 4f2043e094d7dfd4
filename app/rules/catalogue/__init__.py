"""Edges, Hindrances, abilities, powers and weapons: names, numbers and our own notes."""

from app.rules.catalogue import abilities, combat_edges, edges, hindrances, power_edges, toughness_edges

CATALOGUE = {
    entry.id: entry
    for module in (combat_edges, edges, toughness_edges, power_edges, hindrances, abilities)
    for entry in module.ENTRIES
}
