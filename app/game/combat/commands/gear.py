"""Drawing, dropping and reloading."""

from typing import Literal

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Name, OptionalName, Reference
from app.game.characters.editing import own_character, put_sheet
from app.game.characters.logs import tell
from app.game.combat.actions import check_free, take_action
from app.game.combat.commands.actions import ActionMessage
from app.game.combat.entities import Action
from app.rules import armoury, names


class Ready(RefereedCommand):
    """Takes a thing in hand, which is an action. Emptying a hand is free."""

    type: Literal["ready"] = "ready"
    character: Reference
    item: OptionalName = ""
    hand: Literal["main", "off"] = "main"

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        item = names.meant(self.item, character.sheet.gear, names.GEAR)
        sheet = armoury.holding(character.sheet, int(self.hand == "off"), item or None)
        if sheet == character.sheet:
            return
        if item:
            take_action(draft, character.id, Action.DRAW, locks=False)
        else:
            check_free(draft, character.id)
        put_sheet(draft, character.id, sheet)
        tell(draft, ActionMessage.DRAWS if item else ActionMessage.PUTS_AWAY, character.id, term=item)


class DropItem(RefereedCommand):
    type: Literal["drop_item"] = "drop_item"
    character: Reference
    item: Name

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        check_free(draft, character.id)
        item = names.meant(self.item, character.sheet.gear, names.GEAR)
        put_sheet(draft, character.id, armoury.used_up(character.sheet, item))
        tell(draft, ActionMessage.DROPS, character.id, term=item)


class Reload(RefereedCommand):
    type: Literal["reload"] = "reload"
    character: Reference

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        sheet = armoury.reloaded(character.sheet)
        take_action(draft, character.id, Action.RELOAD, locks=False)
        put_sheet(draft, character.id, sheet)
        tell(draft, ActionMessage.RELOADS, character.id)
