"""What a fighter may do only so often: a Frenzy a turn, a First Strike a round, Chi once a fight."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.actions import hampering_actions
from app.game.combat.entities import Action, fight_around, turn_of
from app.rules.arms import arms_of, hands_for
from app.rules.attack import Attack, Situation
from app.rules.attack.choices import Use
from app.rules.figures.attacks import SECOND_HAND


def _current(uses: tuple[tuple[Use, int], ...], now: int) -> tuple[tuple[Use, int], ...]:
    return tuple((use, when) for use, when in uses if when == now or use.lasts_the_fight)


def uses_of(state: State, who: str) -> tuple[Use, ...]:
    """Outside a fight nothing is counted."""
    fight = fight_around(state, who)
    combatant = fight and fight.combatant(who)
    return tuple(use for use, _ in _current(combatant.uses, fight.round)) if fight and combatant else ()


def uses_left(state: State, who: str, use: Use, figure: str) -> int:
    """`figure` says how many the sheet allows."""
    allowed = sheet_of(state, who).figure(figure)
    return max(0, allowed - uses_of(state, who).count(use)) if allowed > 0 else 0


def note_use(draft: Draft, who: str, use: Use) -> None:
    if (fight := fight_around(draft.state, who)) and (combatant := fight.combatant(who)):
        uses = (*_current(combatant.uses, fight.round), (use, fight.round))
        draft.put(fight.with_combatant(replace(combatant, uses=uses)))


def second_hand_edge(attack: Attack) -> str:
    """The name of what would make this attack free after one with the other hand, if anything would."""
    if len(hands_for(attack.attacker, attack.arm)) != 1 or Use.SECOND_HAND in attack.situation.used:
        return ""
    edges = attack.attacker.bonuses_to(SECOND_HAND, *attack.circumstances)
    return next((edge.label for edge in edges if edge.value > 0), "")


def as_second_hand(state: State, attack: Attack) -> Attack:
    """The attack as a free action, if it is one."""
    who = attack.situation.attacker or ""
    fight, turn = fight_around(state, who), turn_of(state, who)
    if fight is None or turn is None or Action.ATTACK not in turn.done or not second_hand_edge(attack):
        return attack
    if not turn.hands_used or attack.arm.place in turn.hands_used:
        return attack
    actions = hampering_actions(fight, turn.declared, attack.attacker)
    return replace(attack, situation=replace(attack.situation, actions=actions, is_second_hand=True))


def attacks_with_both_hands(state: State, who: str) -> bool:
    """Whether the second of a turn's attacks would be free, with a weapon in each hand or with two fists."""
    sheet = sheet_of(state, who)
    situation = Situation(used=uses_of(state, who))
    attacks = [Attack(house_of(state), sheet, arm, None, situation) for arm in arms_of(sheet) if arm.place == "off"]
    return any(second_hand_edge(attack) for attack in attacks if not (attack.arm.is_bare and any(sheet.hands)))
