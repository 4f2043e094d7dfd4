"""A twin of a state, which differs in everything that one seat may not know."""

from dataclasses import replace

from app.engine.log import LogLine
from app.engine.seats import Role
from app.engine.state import Edit
from app.game.board.entities import Drawing, Template, Token
from app.game.characters.entities import Character
from app.game.combat.entities import Fight, Hiding
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.world import Anomaly, FloorArea, Foe, LooseItem, Lurking, Passage
from app.render.json_view import json_view
from app.rules.sheet import Bonus, Feature, Item, Trait
from app.rules.survival.supplies import ItemKind, Taint
from app.rules.traits import ARMOUR, ATTRIBUTES, EVASION, PARRY
from app.views.expedition.for_programs import expedition_for_programs
from app.views.whole import view_of
from app.vision.party_scenes import PartyScene
from tests.game.expedition.crawling import AVERAGE

_TAINT = Taint(dose=9, glow=9, raw_risk=99, treated_risk=98)
_SECRET_ITEM = Item("Secret", count=77, kind=ItemKind.MEDKIT, taint=_TAINT)
_KNACKS = Feature("Secret knack", bonuses=(Bonus(EVASION, 2), Bonus(ARMOUR, 3), Bonus(PARRY, 1)))


def _tainted(sheet):
    return replace(sheet, gear=tuple(replace(item, taint=_TAINT) for item in sheet.gear))


def json_of(state, seat):
    return json_view("en", view_of(state, seat), expedition_for_programs(state, seat)).model_dump_json()


class Twin:
    def __init__(self, state, seat):
        self.state, self.seat = state, seat
        everyone = list(state.every(Explorer))
        own = {one.party for one in everyone if seat.role is Role.SPECTATOR or self._owner(one) == seat.id}
        self.company = [one for one in everyone if one.party in own]
        self.here = {state.get(Party, party).area for party in own}
        self.spotted = {seen for one in self.company for seen in one.spotted}
        walked = {end for one in self.company for way in one.walked for end in state.get(Passage, way).ends}
        self.visited = self.here | walked | {area for one in self.company for area in (*dict(one.noticed), *one.mapped)}

    def _owner(self, explorer):
        return self.state.get(Character, explorer.id).owner

    def made(self):
        alterations = (self._areas, self._things, self._foes, self._explorers, self._battle_maps, self._lines)
        pairs = (pair for alter in alterations for pair in alter())
        return self.state.edited(Edit(*pair) for pair in pairs)

    def _areas(self):
        for area in self.state.every(FloorArea):
            other = replace(area, radiation=area.radiation + 5, notes="Secret", column=area.column + 3)
            yield (
                area,
                other if area.id in self.visited else replace(other, name="Secret", description="Secret", row=30),
            )
            if area.id in self.here:
                yield None, Anomaly(id=f"a{area.id}", area=area.id, name="Secret")
                yield None, LooseItem(id=f"t{area.id}", area=area.id, item=_SECRET_ITEM, hidden=True)
                yield None, Foe(id=f"f{area.id}", area=area.id, species="Secret", lurking=Lurking.WAITS)
                yield None, Character(id=f"f{area.id}", name="Secret", sheet=AVERAGE)
        for way in self.state.every(Passage):
            if self.visited.isdisjoint(way.ends):
                yield way, None
            elif self.here.isdisjoint(way.ends):
                yield way, replace(way, locked=not way.locked)
        yield from ((anomaly, None) for anomaly in self.state.every(Anomaly) if anomaly.id not in self.spotted)

    def _things(self):
        for thing in self.state.every(LooseItem):
            if thing.hidden or thing.area not in self.here:
                yield thing, None
            else:
                yield thing, replace(thing, item=_SECRET_ITEM if thing.locked else replace(thing.item, taint=_TAINT))
        for explorer in self.state.every(Explorer):
            character = self.state.get(Character, explorer.id)
            sheet = _tainted(character.sheet)
            if self.state.get(Party, explorer.party).area not in self.here:
                sheet = sheet.with_item(replace(_SECRET_ITEM, id="secret"))
            yield character, replace(character, sheet=sheet)

    def _foes(self):
        for foe in self.state.every(Foe):
            if foe.area not in self.here or (foe.lurking is not Lurking.OPENLY and foe.id not in self.spotted):
                yield foe, None
                continue
            lore = max(one.lore_of(foe.species) for one in self.company)
            yield foe, replace(foe, meat=_TAINT, stealth=17, lore=foe.lore if lore > 1 else "Secret")
            character = self.state.get(Character, foe.id)
            sheet = replace(_tainted(character.sheet), notes="Secret")
            if lore < 2:
                traits = tuple(
                    one if lore and one.name in ATTRIBUTES else Trait(one.name, 12, 1) for one in sheet.traits
                )
                sheet = replace(sheet, traits=traits, pace=13, features=(_KNACKS,))
            yield character, replace(character, sheet=sheet)

    def _explorers(self):
        for one in self.state.every(Explorer):
            body = replace(one.body, radiation=one.body.radiation ^ 1)
            yield one, replace(one, body=body if one in self.company else replace(body, hunger=body.hunger + 30))
        for party in self.state.every(Party):
            if party.area not in self.here:
                yield party, replace(party, clock=party.clock + 9, fire=not party.fire)

    def _battle_maps(self):
        """Another party's fight on the map never happened, and its scene is empty."""
        own = {one.id for one in self.company}
        for fight in self.state.every(Fight):
            if fight.scene and own.isdisjoint(one.id for one in fight.combatants):
                yield fight, None
                yield self.state.get(PartyScene, fight.scene), PartyScene(id=fight.scene, scene=fight.scene)
                for kind in (Token, Template, Drawing, Hiding):
                    left = self.state.by_id(kind, fight.scene).values()
                    yield from ((one, None) for one in left if getattr(one, "author", None) != self.seat.id)

    def _lines(self):
        for line in self.state.every(LogLine):
            if line.witnesses is not None and self.seat.id not in line.witnesses:
                yield line, None
