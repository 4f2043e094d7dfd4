"""What a fighter's commands have in common."""

from abc import abstractmethod

from pydantic import Field

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.game.board.entities import Token
from app.game.characters.editing import own_character
from app.game.combat.checks import Check
from app.game.combat.line.space import line_of
from app.game.combat.questions import run_steps
from app.vision.knowledge import own_token


def own_fighter(draft: Draft, character_id: str) -> str:
    """A fighter on a line has no token."""
    if line_of(draft.state, character_id):
        return own_character(draft, character_id).id
    return own_token(draft, character_id).id


class FighterCommand(RefereedCommand):
    token: Reference = Field(description="On an expedition's strip, the fighter.")

    def who(self, draft: Draft) -> str:
        return own_fighter(draft, self.token)

    def actor(self, draft: Draft) -> Token:
        return own_token(draft, self.token)


class RolledAction(FighterCommand):
    """An action that comes to one trait roll."""

    @abstractmethod
    def begin(self, draft: Draft) -> Check:
        """Checks and spends the action. A typed turn is rehearsed with this, so it reads only what the seat knows."""

    def run(self, draft: Draft) -> None:
        run_steps(draft, [self.begin(draft)], self.token)
