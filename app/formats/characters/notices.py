from app.rules.words import N_, Wording


class FileNotice(Wording):
    DAMAGE_DIE = N_("{was} rolls {now} for damage. The sheet has that die as it is now.")
    NO_DAMAGE = N_("{was} does no damage in the file. What a hit does is left to the GM.")
    NOT_WORN = N_("{was} is not worn in the file, so it gives no Armour.")
    ZERO = N_("{was} is 0 in the file, as it was set by hand there. Check that this is meant.")
    OTHER_MODIFIERS = N_(
        "The file adds other modifiers than the referee does to: {now}. The sheet has their dice, "
        "and the file's figures are in the notes."
    )
    POWER_POINTS = N_("The file gives no Power Points, so the sheet has {now}.")
    AMMUNITION = N_("The file gives no ammunition, so the sheet has: {was} ×{now}.")
    FIGURE = N_("{was} is as in the file, which differs by {now} from what the sheet adds up to.")
    OTHER_EDITION = N_("The character comes from the other edition. Edges, Hindrances and powers follow this table's.")
