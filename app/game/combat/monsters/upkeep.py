"""What follows from a change to a sheet: its Size and its token's sight agree with its abilities."""

from dataclasses import replace

from app.engine import limits
from app.engine.caches import cached_on_owner
from app.engine.draft import Draft
from app.game.board.entities import Lighting, Senses
from app.game.characters.entities import Character
from app.rules.figures.monsters import DARK_SIGHT, LOW_LIGHT_SIGHT
from app.rules.monsters.senses import faint_range, range_of
from app.rules.monsters.sizes import with_size_settled
from app.rules.sheet import Sheet


@cached_on_owner
def senses_of(sheet: Sheet) -> Senses:
    dark = range_of(sheet, DARK_SIGHT)
    if dark > limits.RADIUS:
        return Senses(undimmed=(Lighting.DIM, Lighting.DARK, Lighting.PITCH))
    undimmed = (Lighting.DIM, Lighting.DARK) if sheet.figure(LOW_LIGHT_SIGHT) > 0 else ()
    return Senses(max(0, dark), min(limits.RADIUS, faint_range(sheet)), undimmed)


def settle_sizes(draft: Draft) -> None:
    for before, after in draft.edits_new_to(settle_sizes):
        if isinstance(after, Character):
            earlier = before.sheet if isinstance(before, Character) else Sheet()
            if (earlier.features, earlier.size) != (after.sheet.features, after.sheet.size):
                draft.put(replace(after, sheet=with_size_settled(earlier, after.sheet)))
