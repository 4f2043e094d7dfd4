from app.rules.words import N_, Wording


class BadStatBlock(Wording):
    NO_STAT_BLOCK = N_("This is not a stat block: it has no line like “Attributes: Agility d6, Smarts d6…”")
    STAT_BLOCK_TOO_LONG = N_("The text is too long. Paste at most {limit} characters at a time.")
    TOO_MANY_STAT_BLOCKS = N_("There are {count} stat blocks here. Paste at most {limit} at a time.")
    ONE_BLOCK_TOO_LONG = N_("Stat block {number} runs on for over {limit} characters. Leave out the text after it.")
    SEVERAL_STAT_BLOCKS = N_("There are {count} stat blocks here. Paste them one at a time.")
    NO_ATTRIBUTE = N_("The stat block needs a die from d4 to d12 for {term}.")
