"""What the reader tells of a block: what is played, what is only a note, and what it changed or assumed."""

from typing import NamedTuple

from app.rules.powers.parts import Power
from app.rules.sheet import Feature, Item
from app.rules.words import N_, Wording


class Adjusted(Wording):
    SKILL = N_("{was} became {now}.")
    WILD_CARD = N_("The symbol before the name was taken to mark a Wild Card. If it doesn't, change that on the sheet.")
    LONG_NAME = N_("The title was too long for a name. All of it is in the notes.")
    PAGE_NUMBER = N_("Left out as a page number or header: {was}.")
    FIGURE = N_("{was} is as printed, which differs by {now} from what the sheet adds up to.")
    SIZE = N_("The block gives no Size, so {was} makes it {now}.")
    POWER_POINTS = N_("The block gives no Power Points, so the sheet has {now}.")
    AMMUNITION = N_("The block gives no ammunition, so the sheet has: {was} ×{now}.")
    WORDING = N_("Abilities follow the table's rules. The block's own words for them are in the notes.")
    LONG_NOTES = N_("The notes were cut at {now} characters.")


class Adjustment(NamedTuple):
    """`was` and `now` are built-in names, figures or the block's own words."""

    wording: Wording
    was: str = ""
    now: tuple[str, ...] = ()


class Listing(NamedTuple):
    """One Edge, Hindrance, ability, power or piece of gear that the block lists."""

    thing: Feature | Power | Item
    is_played: bool
    is_gear_or_power: bool = False
    """A natural weapon among the abilities is neither."""
    is_unread: bool = False
    """It is listed as not understood too."""
