"""What the bot says about itself."""

from app.render.messenger.replies import Reply, Translator, heading, hint, paragraphs
from app.rules.words import N_

MENU = {
    "look": N_("what is new, and what you can do"),
    "sheet": N_("your character"),
    "say": N_("talk to the table: /say Hello"),
    "gm": N_("whisper to the GM: /gm I hide the key"),
    "roll": N_("dice: /roll 2d6, or /roll s8+1 with a Wild Die"),
    "pack": N_("on an expedition: eat and drink"),
    "tables": N_("choose among your tables"),
    "language": N_("по-русски"),
    "unlink": N_("stop playing this seat here"),
    "help": N_("how to play here"),
}


def help_text(_: Translator) -> Reply:
    return paragraphs(
        heading(_("How to play here"))
        + hint(
            _("I write when the game needs you. On your turn, type what you do:"),
            _("• move C4, shoot Orc"),
            _("• run to Orc, wild attack Orc"),
            _("• cast bolt at Orc, end turn"),
            _("• draw dagger · reload · defend · aim · hide · hold · open the door"),
        ),
        hint(
            _("I show the steps and the odds, and nothing happens until you press a button."),
            _("Cells are named on the picture’s edges. Questions, rolls and an expedition’s choices are buttons."),
        ),
        hint(*(f"/{name} — {_(meaning)}" for name, meaning in MENU.items() if name != "help")),
    )


def how_to_link(_: Translator) -> Reply:
    return hint(
        _("This chat has no seat at a table. Ask your GM for a Telegram link, or get one under Notices on the site.")
    )
