"""How a party's fight opens, and how others join it."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import step
from app.game.characters.logs import tell
from app.game.combat.entities import Combatant, Fight, Initiative
from app.game.combat.turns import standing
from app.game.expedition.context import Enemy, PartyContext
from app.game.expedition.messages import StripMessage
from app.game.expedition.sheet_sync import PartyStep, sync_watchers
from app.game.expedition.strip.tokens import add_tokens
from app.game.expedition.world import Lurking
from app.rules import arms
from app.rules.survival.rulings import Rulings


def with_rulings(fight: Fight, rulings: Rulings) -> Fight:
    return replace(fight, running_hampers=rulings.running_hampers, asks_about_allies=rulings.asks_about_allies)


@step("Engage")
class OpenStripFight(PartyStep):
    """Opens a fight with every enemy in sight, or brings the party and them into the one that is on in its area."""

    enemies_first: bool
    close: tuple[Id, ...] = ()
    """Enemies who start adjacent, or at the edge of their short range."""
    unawares: tuple[Id, ...] = ()
    """Explorers whom those enemies surprise."""
    crept_up_on: Id | None = None
    """By `who`."""
    crept_to: int = 0
    """Metres from that enemy."""

    def run(self, draft: Draft) -> None:
        context = self.context(draft)
        if not context.fit or not (context.threats or context.fight_here):
            return
        draft.put(*(replace(enemy.foe, lurking=Lurking.OPENLY) for enemy in context.threats))
        fresh = Fight(id=context.party.area, initiative=Initiative.SIDES, hostile_turn=self.enemies_first)
        fight = with_rulings(context.fight_here or fresh, context.rulings)
        start = self._start(context, fight)
        far = start + context.rulings.opening_distance
        everyone = [
            *(self._explorer(context, member.id, start, far) for member in context.living),
            *(self._enemy(enemy, start, far) for enemy in context.threats),
        ]
        joining = [one for one in everyone if not fight.combatant(one.id)]
        draft.put(fight := replace(fight, combatants=(*fight.combatants, *joining)))
        if fight.scene:
            add_tokens(draft, fight, joining)
        sync_watchers(draft)
        if context.fight is None:
            tell(draft, StripMessage.JOINS if context.fight_here else StripMessage.OPENS, self.who)

    def _start(self, context: PartyContext, fight: Fight) -> int:
        """Where the party stands. Those who come to another's fight are as far from its enemies as at any opening."""
        own = (one.metres for member in context.fit if (one := fight.combatant(member.id)))
        front = min((one.metres for one in standing(context.state, fight, hostile=True)), default=None)
        return next(own, 0 if front is None else front - context.rulings.opening_distance)

    def _explorer(self, context: PartyContext, character_id: str, start: int, far: int) -> Combatant:
        if self.crept_up_on and character_id == self.who:
            drop_on = (self.crept_up_on,) if context.rulings.creeping_gives_the_drop else ()
            return Combatant(character_id, metres=far - self.crept_to, drop_on=drop_on)
        return Combatant(character_id, metres=start)

    def _enemy(self, enemy: Enemy, start: int, far: int) -> Combatant:
        if enemy.id not in self.close:
            return Combatant(enemy.id, hostile=True, metres=far)
        weapon = arms.arms_of(enemy.sheet)[0].weapon
        gap = 0 if weapon.is_melee else max(1, weapon.reach)
        return Combatant(enemy.id, hostile=True, metres=start + gap, surprises=self.unawares)
