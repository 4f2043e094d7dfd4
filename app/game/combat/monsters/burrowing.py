"""Bursting from the ground at the end of a tunnel, perhaps unnoticed."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import Step, step
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.attacks import true_battlefield
from app.game.combat.conditions.inflicting import inflict
from app.game.combat.contests import Contest, ContestResult
from app.game.combat.entities import fight_around
from app.game.combat.monsters.messages import MonsterMessage
from app.rules import derived, traits
from app.rules.figures.edges import AGAINST_SURPRISE
from app.rules.monsters.movement import TUNNELLING, is_underground
from app.rules.sheet import Bonus, Condition, Effect
from app.rules.words import T_

_FROM_BELOW = T_("From below")


@step("burrow.surface")
class Surface(Step):
    def is_moot(self, state: State) -> bool:
        return not is_underground(sheet_of(state, self.who))

    def run(self, draft: Draft) -> Iterator[Step]:
        end_effect(draft, self.who, TUNNELLING.name)
        tell(draft, MonsterMessage.SURFACES, self.who)
        state, token = draft.state, draft.state.find(Token, self.who)
        if token and (foes := sorted(true_battlefield(state, token).threats_to(token), key=lambda foe: foe.cell)):
            ambush = Contest(
                who=self.who,
                attempt=derived.attempt(sheet_of(state, self.who), traits.STEALTH, house_of(state), opposed=True),
                foes=tuple(foe.id for foe in foes),
                resisted_with=traits.NOTICE,
                subjects=(AGAINST_SURPRISE,),
                prize=AmbushFromBelow(who=self.who),
            )
            yield ambush.begun(MonsterMessage.AMBUSHES)


@step("burrow.ambush")
class AmbushFromBelow(ContestResult):
    """A raise gives the Drop, which is Deluxe's +4 too."""

    def run(self, draft: Draft) -> None:
        if not self.successes:
            return
        tell(draft, MonsterMessage.SURPRISES, self.who, self.foe)
        fight = fight_around(draft.state, self.who)
        if self.successes > 1 and fight and (combatant := fight.combatant(self.who)):
            draft.put(fight.with_combatant(replace(combatant, drop_on=(*combatant.drop_on, self.foe))))
        elif house_of(draft.state).is_adventure:
            inflict(draft, self.foe, Condition.VULNERABLE)
        else:
            bonus = 2 * min(2, self.successes)
            bonuses = Bonus(traits.ATTACKS, bonus), Bonus(traits.DAMAGE, bonus)
            edge = Effect(_FROM_BELOW, bonuses, turns=0, to_turn_end=True, foe=self.foe)
            put_sheet(draft, self.who, sheet_of(draft.state, self.who).with_effect(edge))
