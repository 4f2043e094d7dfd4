"""Taking steps until one has to wait."""

from collections import deque
from collections.abc import Iterable

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import PendingSteps, Prompt, Step
from app.game.characters.entities import exists
from app.game.combat.entities import fight_around
from app.game.combat.orders import answer_by_orders
from app.rules.words import Wording


def is_void(state: State, step: Step) -> bool:
    return not all(exists(state, member) for member in step.involved) or step.is_moot(state)


def run_steps(draft: Draft, steps: Iterable[Step], actor: str | None = None) -> None:
    """With no `actor`, on the side: nobody waits for it, so nobody learns of it by waiting."""
    waiting = deque(steps)
    while waiting:
        first = waiting[0]
        if is_void(draft.state, first):
            waiting.popleft()
        elif isinstance(first, Prompt) and len(first.question(draft.state).choices) > 1:
            if choice := answer_by_orders(draft, first):
                waiting.popleft()
                waiting.extendleft(reversed(list(first.answered(draft, choice) or ())))
                continue
            # A fresh id for each question, so that a second click can't answer the next one.
            draft.put(PendingSteps(id=draft.new_id(), steps=tuple(waiting), actor=actor, order=draft.number))
            return
        else:
            waiting.extendleft(reversed(list(waiting.popleft().run(draft) or ())))


def resume(draft: Draft, pending: PendingSteps, choice: Wording | None = None) -> None:
    draft.remove(pending)
    steps = pending.steps if choice is None else (*(pending.prompt.answered(draft, choice) or ()), *pending.steps[1:])
    run_steps(draft, steps, pending.actor)


def questions_blocking(state: State, character_id: str) -> list[PendingSteps]:
    """What has to be answered before this character acts."""
    fight = fight_around(state, character_id)
    return [
        pending
        for pending in state.every(PendingSteps)
        if pending.actor == character_id
        or (pending.prompt.who == character_id and not pending.prompt.question(state).for_gm)
        or (fight and pending.actor and fight.combatant(pending.actor))
    ]
