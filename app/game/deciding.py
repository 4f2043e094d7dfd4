"""The one way in which commands are run."""

from dataclasses import replace

from app.engine.commands import Command, ConfirmableCommand, check_allowed
from app.engine.draft import Dependencies, Draft
from app.engine.seats import Seat
from app.engine.state import Change, State, UndoCursor
from app.game.characters.edit_log import record_dropped_dice
from app.game.characters.entities import house_of
from app.game.characters.features import follow_edition
from app.game.characters.roster_upkeep import outlive_tokens, update_rosters
from app.game.combat.loot.places import forget_searches, uncover_dropped_items
from app.game.combat.upkeep import update_fights
from app.game.expedition.battle_scenes import sync_party_scenes
from app.game.expedition.upkeep import update_expedition
from app.game.requests.upkeep import update_requests
from app.game.table.delay import keep_spectators_place
from app.game.table.undo_summaries import summary_of
from app.rules.dice import dice_rules
from app.vision.load import check_load
from app.vision.remembering import remember_sights


def decide(state: State, seat: Seat, command: Command, dependencies: Dependencies) -> tuple[Change, State]:
    """The change that a command makes and the state after it, or a `Refusal`."""
    check_allowed(state, seat, command)
    draft = Draft(state, seat, dependencies)
    draft.dice.rules = dice_rules(house_of(state))
    draft.confirmed = isinstance(command, ConfirmableCommand) and command.confirmed
    result = command.run(draft) or {}
    if draft.cursor is None:
        check_load(state, draft)
        outlive_tokens(draft)
        follow_edition(draft)
        # Early, as the fights' upkeep tells of new rounds to whoever may see the scene.
        sync_party_scenes(draft)
        update_fights(draft)
        update_expedition(draft)
        update_requests(state, draft)
        update_rosters(draft)
        forget_searches(draft)
        uncover_dropped_items(draft)
        record_dropped_dice(draft)
        keep_spectators_place(state, draft)
        draft.keep_unused_dice()
    remember_sights(draft)
    change = Change(
        number=draft.number,
        seat=seat.id,
        command=command.type,
        command_id=command.id,
        command_digest=command.digest() if command.id else None,
        edits=draft.edits,
        cursor_before=state.cursor,
        cursor=draft.cursor or state.cursor,
        walk=draft.walk,
        ping=draft.ping,
        links=tuple(draft.links),
        result=result,
    )
    if draft.cursor is None and command.undoable and change.edits:
        summary = summary_of(draft.state, change, command.acting_character())
        change = replace(change, cursor=UndoCursor(undo=change.number, to_undo=summary))
    return change, draft.state.numbered_as(change)
