"""A change in a few words, for Undo and Redo to name."""

from hashlib import blake2b

from app.engine.entities import Entity, OnBoard
from app.engine.seats import Seat
from app.engine.state import Change, State, UndoSummary
from app.game.board.entities import Pin, Scene, Token
from app.game.characters.entities import Character
from app.game.table.entities import Handout
from app.rules.words import T_

_COMMANDS = {
    T_("moving a token"): "move_token shift_tokens strip_move place_fighter",
    T_("taking back a move"): "take_back",
    T_("using a door"): "set_door",
    T_("making an attack"): "all_attack attack strip_attack test_will trick strip_outwit",
    T_("taking an action"): """unshake drop_item search hide unhide set_posture reload act ready run
        strip_act strip_posture strip_run strip_ready flee stabilise test support grapple crush push escape let_go heal
        swim burrow fly drink fear_check fall heal_naturally share_benny give_card inspire pick_up_skill""",
    T_("declaring actions"): "declare strip_plan",
    T_("playing a typed turn"): "play_turn",
    T_("passing the turn"): "end_turn strip_end_turn hold step_in give_turn form_group flip_turn play_overdue",
    T_("answering a question"): "answer",
    T_("adjusting a roll"): "amend_prompt",
    T_("rolling a trait"): "roll_trait roll_for_group roll_request support_request keep_card roll_the_rest",
    T_("asking for rolls"): "ask_roll start_task start_chase",
    T_("changing a request for rolls"): "next_request_round edit_request edit_participant close_request",
    T_("letting time pass"): "pass_time",
    T_("giving Bennies or XP"): "new_game_night set_pool award_benny award_xp",
    T_("drawing another card"): "redraw_card",
    T_("entering dice"): "enter_dice",
    T_("starting a fight"): "start_fight open_fight spring_ambush",
    T_("moving a fight to the map"): "fight_on_grid",
    T_("going on without the map"): "fight_on_strip",
    T_("ending a fight"): "end_fight end_skirmish",
    T_("changing who fights"): "set_fighting extend_fight",
    T_("changing a sheet"): """give_sheet share_sheet import_sheets set_item edit_sheet set_trait set_hands set_effect
        set_money
        set_feature remove_from_sheet set_orders edit_explorer set_ailment grant_advance buy set_circumstance""",
    T_("changing the house rules"): "choose_rules set_rule reset_rules set_ruling reset_rulings",
    T_("changing the table's own entries"): "set_own_feature remove_own_entry",
    T_("placing a token"): "add_token duplicate_tokens place_kept place_character",
    T_("changing a token"): "edit_tokens set_status set_token_art clear_token_art set_figure",
    T_("removing a token"): "remove_tokens",
    T_("changing the cast"): "keep_tokens discard_kept",
    T_("adding a character"): "add_character import_characters accept_character finish_build",
    T_("changing a character"): "edit_character give_characters",
    T_("removing a character"): "remove_character decline_character",
    T_("placing a prop"): "add_prop duplicate_prop",
    T_("changing a prop"): "edit_prop remove_prop",
    T_("placing a light"): "add_light",
    T_("changing a light"): "edit_light remove_light",
    T_("changing a pin"): "add_pin edit_pin remove_pin",
    T_("changing stairs"): "add_stairs edit_stairs link_stairs unlink_stairs remove_stairs",
    T_("taking the stairs"): "take_stairs send_by_stairs",
    T_("drawing on the map"): "draw erase_drawings",
    T_("changing a template"): "place_template remove_template",
    T_("changing the walls"): """add_walls add_room move_wall edit_wall erase_walls remove_wall settle_portals
        settle_objects""",
    T_("painting the ground"): "paint_ground paint_height",
    T_("changing a region"): "add_region edit_region paint_region remove_region",
    T_("revealing a region"): "reveal_region",
    T_("bringing back the fog"): "hide_region reset_fog",
    T_("adding a scene"): "add_scene import_scene add_picture_scene",
    T_("changing a scene"): "edit_scene set_scene_art add_scene_art edit_backdrop set_backdrop_picture",
    T_("changing who is present"): "set_present",
    T_("changing a counter"): "add_counter edit_counter remove_counter",
    T_("removing a scene"): "remove_scene",
    T_("sending tokens to a scene"): "bring_players send_tokens",
    T_("adding a person"): "add_seat add_explorer",
    T_("changing a person"): "edit_seat",
    T_("removing a person"): "remove_seat remove_explorer",
    T_("changing the settings"): "edit_table set_spectators publish_replay start_expedition",
    T_("changing a handout"): "add_handout edit_handout set_handout_picture remove_handout",
    T_("showing or withdrawing a handout"): "show_handout",
    T_("going to another area"): "travel",
    T_("resting or sleeping"): "rest",
    T_("exploring an area"): "search_area study_anomaly cross_anomaly identify_mutant pick_lock distract",
    T_("working in camp"): "light_fire butcher cook treat_wounds",
    T_("using or passing a thing"): """consume give_item pass_thing take_thing spend_item pick_up search_body loot_body
        stash_item take_from_stash""",
    T_("changing what lies on the map"): "place_item edit_ground_item remove_ground_item",
    T_("changing a party"): "join_party leave_party edit_party complete_floor",
    T_("changing the floor plan"): """add_floor edit_floor remove_floor add_area edit_area remove_area add_passage
        edit_passage remove_passage""",
    T_("filling an area"): "add_foe edit_foe remove_foe add_thing edit_thing remove_thing add_anomaly remove_anomaly",
}
_LABELS = {command: label for label, commands in _COMMANDS.items() for command in commands.split()}
_ANY_CHANGE = T_("making a change")


def label_of(command: str) -> str:
    return _LABELS.get(command, _ANY_CHANGE)


def scenes_touched(change: Change) -> set[str]:
    entities = (entity for edit in change.edits for entity in edit)
    return {one.id if isinstance(one, Scene) else one.scene for one in entities if isinstance(one, Scene | OnBoard)}


def _name_of(entity: Entity) -> str:
    return entity.title if isinstance(entity, Handout | Pin) else str(getattr(entity, "name", ""))


def summary_of(state: State, change: Change, actor: str = "") -> UndoSummary:
    """It is about the acting character, a scene or person that came or went, or else the first thing touched."""
    come_or_gone = (edit.subject for edit in change.edits if not all(edit) and isinstance(edit.subject, Scene | Seat))
    first = change.edits[0].subject if change.edits else None
    subject = state.find(Token, actor) or state.find(Character, actor) or next(come_or_gone, first)
    author = state.find(Seat, change.seat)
    touched = " ".join([str(change.number), *(edit.subject.id for edit in change.edits)])
    return UndoSummary(
        id=blake2b(touched.encode(), digest_size=6).hexdigest(),
        command=str(change.result.get("undone") or change.result.get("redone") or change.command),
        subject=_name_of(subject) if subject else "",
        seat=change.seat,
        author=author.name if author else "",
    )
