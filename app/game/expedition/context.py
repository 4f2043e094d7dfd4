"""A party and its surroundings, for reading. What is called seen or known here may be shown to its players."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.engine.seats import Role
from app.engine.state import State
from app.engine.steps import PendingSteps
from app.game.characters.entities import Character, house_of
from app.game.combat.entities import Fight, fight_around
from app.game.expedition.belongings import Belonging, lying_in, pack_of
from app.game.expedition.parties import Explorer, Member, Party, members_of
from app.game.expedition.world import (
    Anomaly,
    Expedition,
    FloorArea,
    Foe,
    Lurking,
    Passage,
    anomalies_of,
    outward_from,
    passages_of,
)
from app.rules.house import House
from app.rules.sheet import Sheet
from app.rules.survival.rulings import Rulings
from app.rules.survival.skills import Lore
from app.rules.survival.supplies import ItemKind


class Enemy(NamedTuple):
    foe: Foe
    character: Character

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet


def rulings_of(state: State) -> Rulings:
    return state.get(Expedition, Expedition.id).rulings


def enemies_in(state: State, area: str) -> list[Enemy]:
    characters = state.by_id(Character)
    found = (Enemy(foe, characters[foe.id]) for foe in state.by_id(Foe, area).values() if foe.id in characters)
    return sorted(found, key=lambda enemy: (enemy.character.name, enemy.id))


@dataclass(frozen=True)
class PartyContext:
    state: State
    party: Party

    @property
    def rulings(self) -> Rulings:
        return rulings_of(self.state)

    @property
    def house(self) -> House:
        return house_of(self.state)

    @cached_property
    def area(self) -> FloorArea:
        return self.state.get(FloorArea, self.party.area)

    @cached_property
    def members(self) -> list[Member]:
        return members_of(self.state, self.party.id)

    @property
    def living(self) -> list[Member]:
        return [member for member in self.members if member.is_alive]

    @property
    def fit(self) -> list[Member]:
        return [member for member in self.members if member.sheet.is_fit]

    @property
    def leader(self) -> str:
        """In whose name the whole party acts."""
        return (self.fit or self.members)[0].id

    @property
    def is_busy(self) -> bool:
        return bool(self.pending_steps or self.fight)

    @property
    def can_act(self) -> bool:
        return any(member.is_able for member in self.members)

    @property
    def seats(self) -> tuple[str, ...]:
        """Who follows this party: its players, and the spectators, who follow every party."""
        owners = {member.character.owner for member in self.members if member.character.owner}
        return tuple(sorted(owners | {seat.id for seat in self.state.seats(Role.SPECTATOR)}))

    @cached_property
    def fight(self) -> Fight | None:
        fights = (fight_around(self.state, member.id) for member in self.members)
        return next((fight for fight in fights if fight and fight.by_sides), None)

    @property
    def fight_here(self) -> Fight | None:
        """Its own, or that of another party in this area."""
        return self.fight or next((other.fight for other in self.neighbours if other.fight), None)

    @property
    def pending_steps(self) -> list[PendingSteps]:
        """What has to be answered before the party does anything else."""
        ids = {member.id for member in self.members}
        actors = ids | {one.id for one in (self.fight.combatants if self.fight else ())}
        found = (one for one in self.state.every(PendingSteps) if one.actor in actors or one.prompt.who in ids)
        return sorted(found, key=lambda pending: (pending.order, pending.id))

    @property
    def exits(self) -> list[Passage]:
        return passages_of(self.state, self.party.area)

    def number_of(self, passage: Passage) -> int:
        """What players call it if it has no name."""
        return self.exits.index(passage) + 1

    def way_in(self, member: Member) -> str:
        """Which side of this area's anomalies the member came from."""
        return member.explorer.way_in or self.party.came_by or self.party.area

    @property
    def way_back(self) -> str:
        """The party's own, unless all who came by it have left."""
        ways = [self.way_in(member) for member in self.members]
        return self.party.came_by if self.party.came_by and self.party.came_by in ways else ways[0]

    @property
    def escapes(self) -> list[Passage]:
        """The way back or, failing that, any open way."""
        ways = [way for way in self.exits if not way.locked]
        return [way for way in ways if way.id == self.way_back] or ways

    def has_spotted(self, thing_id: str) -> bool:
        return any(thing_id in member.explorer.spotted for member in self.members)

    @cached_property
    def seen(self) -> list[Enemy]:
        """Alive or not."""
        here = enemies_in(self.state, self.party.area)
        return [enemy for enemy in here if enemy.foe.lurking is Lurking.OPENLY or self.has_spotted(enemy.id)]

    def is_free(self, foe_id: str) -> bool:
        """Able to fight, and not busy with another party."""
        return self.state.get(Character, foe_id).sheet.is_fit and fight_around(self.state, foe_id) in (None, self.fight)

    @property
    def threats(self) -> list[Enemy]:
        return [enemy for enemy in self.seen if self.is_free(enemy.id)]

    @property
    def lurkers(self) -> list[Enemy]:
        here = enemies_in(self.state, self.party.area)
        return [enemy for enemy in here if enemy not in self.seen and self.is_free(enemy.id)]

    def nearest_enemy(self) -> tuple[Enemy, int] | None:
        """With its distance in hours. An ambusher right here is left to the GM."""
        for area, moves in outward_from(self.state, self.party.area):
            for enemy in enemies_in(self.state, area) if moves else self.seen:
                if self.is_free(enemy.id):
                    return enemy, max(1, moves * self.rulings.travel_hours)
        return None

    @property
    def known_anomalies(self) -> list[Anomaly]:
        return [anomaly for anomaly in anomalies_of(self.state, self.party.area) if self.has_spotted(anomaly.id)]

    def sneakers(self, passage: Passage) -> list[Member]:
        """Who has to get past the enemies here to leave that way: all but those who came by it."""
        return [member for member in self.fit if self.way_in(member) != passage.id]

    def cut_off(self, passage: Passage, anomaly: Anomaly) -> list[Member]:
        """Who has yet to cross it to leave that way."""
        return [one for one in self.sneakers(passage) if anomaly.id not in one.explorer.crossed]

    def barring(self, passage: Passage) -> list[Anomaly]:
        """Known or not."""
        return [one for one in anomalies_of(self.state, self.party.area) if self.cut_off(passage, one)]

    def study_of(self, subject: str) -> int:
        return max((member.explorer.lore_of(subject) for member in self.members), default=0)

    def readers_of(self, enemies: Iterable[Enemy]) -> tuple[str, ...]:
        """Who may see their totals, which hint at their dice: the party, once it knows all about them."""
        is_known = all(self.study_of(enemy.foe.species) >= Lore.EVERYTHING for enemy in enemies)
        return self.seats if is_known else ()

    @property
    def within_reach(self) -> list[Belonging]:
        """What lies in the open here, and what the dead carry. Enemies are searched only once the fight is over."""
        parties = (party for party in self.state.by_id(Party).values() if party.area == self.party.area)
        dead = [one.character for party in parties for one in members_of(self.state, party.id) if not one.is_alive]
        slain = [enemy.character for enemy in self.seen if not (enemy.sheet.is_fit or self.fight_here)]
        found = [thing for thing in lying_in(self.state, self.party.area) if not thing.hidden]
        found += (thing for body in sorted(dead + slain, key=lambda one: (one.name, one.id)) for thing in pack_of(body))
        # A locked thing's place in the list would hint at its kind.
        return sorted(found, key=lambda thing: thing.id * thing.locked)

    def carried(self, kind: ItemKind) -> Iterator[Belonging]:
        for member in self.living:
            yield from (thing for thing in pack_of(member.character) if thing.item.kind is kind)

    def has(self, kind: ItemKind) -> bool:
        return any(item.kind is kind for member in self.living for item in member.sheet.gear)

    @property
    def raw_supplies(self) -> list[Belonging]:
        """What a fire would cook or boil."""
        kinds = (ItemKind.FOOD, ItemKind.WATER) if self.has(ItemKind.VESSEL) else (ItemKind.FOOD,)
        return [thing for kind in kinds for thing in self.carried(kind) if not thing.item.treated]

    @property
    def neighbours(self) -> list["PartyContext"]:
        return [
            other
            for other in all_parties(self.state)
            if other.party.area == self.party.area and other.party != self.party
        ]

    @property
    def is_ahead(self) -> bool:
        """Of a party that it has to wait for, under one clock."""
        behind = (other for other in all_parties(self.state) if other.party.clock < self.party.clock)
        return self.rulings.one_clock and any(other.fit for other in behind)


def party_of(state: State, character_id: str) -> PartyContext:
    return PartyContext(state, state.get(Party, state.get(Explorer, character_id).party))


def all_parties(state: State) -> list[PartyContext]:
    parties = (PartyContext(state, party) for party in state.by_id(Party).values())
    return sorted(
        (context for context in parties if context.members),
        key=lambda context: (context.members[0].character.name, context.party.id),
    )


def parties_in(state: State, fight: Fight) -> list[PartyContext]:
    return [context for context in all_parties(state) if any(fight.combatant(one.id) for one in context.members)]
