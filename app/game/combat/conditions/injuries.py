"""Rolling an injury for someone who is Incapacitated."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import onlookers, publish, report
from app.rules.conditions.injuries import roll_injury
from app.rules.sheet import Lasting
from app.rules.words import N_


class InjuryMessage(LogMessage):
    ROLLED = "injury.rolled", N_("{actor} rolls on the injury table: {term}")


def injure(draft: Draft, who: str, lasting: Lasting) -> None:
    sheet = sheet_of(draft.state, who)
    injury, roll = roll_injury(draft.dice, house_of(draft.state), lasting)
    put_sheet(draft, who, replace(sheet, injuries=(*sheet.injuries, injury)))
    told = replace(report(draft.state, InjuryMessage.ROLLED, who, term=injury.name), roll=roll)
    publish(draft, told, onlookers(draft.state, who))
