"""The turn or hour that a page was showing, so that a press meant for it can't fall on the next one."""

from app.engine.commands import Command, RefereedCommand
from app.engine.seats import Seat
from app.engine.state import State
from app.game.characters.entities import character_of, exists
from app.game.combat.entities import fight_around, turn_of
from app.game.expedition.parties import Explorer, Party
from app.rules.words import N_, Refusal, Wording


class Late(Wording):
    MOVED_ON = N_(
        "The game had already moved on, so that was not done. Look again, and repeat it if you still want to."
    )


def occasion_of(state: State, who: str) -> str:
    """Made only of what the character's player is shown: the round of their turn, and their party's hour and place."""
    fight, explorer = fight_around(state, who), state.find(Explorer, who)
    parts: list[object] = [who, fight.round if fight and turn_of(state, who) else ""]
    if explorer:
        party = state.get(Party, explorer.party)
        parts += [party.clock, party.area]
    return ":".join(map(str, parts))


def check_occasion(state: State, seat: Seat, command: Command, shown: str) -> None:
    """Only the named character's command can be late. Another's occasion is ignored, or it could be guessed at."""
    who = shown.partition(":")[0]
    is_their_command = isinstance(command, RefereedCommand) and command.acting_character() == who
    is_own = is_their_command and exists(state, who) and character_of(state, who).is_played_by(seat)
    if is_own and shown != occasion_of(state, who):
        raise Refusal(Late.MOVED_ON)
