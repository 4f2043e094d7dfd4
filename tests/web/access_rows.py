"""Who may use each command and route. `$token` is the owner's token, and `$foe` another player's."""


def _rows(who, names, **fields):
    return dict.fromkeys(names.split(), (who, fields))


COMMANDS = {
    **_rows(
        "gm",
        """edit_table undo redo add_seat edit_seat remove_seat reissue_link revoke_link
        add_scene edit_scene remove_scene bring_players add_light edit_light remove_light
        add_token edit_tokens remove_tokens shift_tokens duplicate_tokens send_tokens keep_tokens
        add_character edit_character give_characters place_character remove_character
        place_kept discard_kept add_region paint_region edit_region reveal_region hide_region remove_region reset_fog
        add_walls add_room move_wall edit_wall erase_walls remove_wall settle_portals paint_ground paint_height
        edit_prop duplicate_prop remove_prop
        place_item remove_ground_item
        add_pin edit_pin remove_pin add_handout edit_handout show_handout remove_handout
        enter_dice give_sheet share_sheet grant_advance edit_sheet set_trait set_feature set_effect set_item set_hands
        remove_from_sheet start_fight end_fight give_turn set_fighting set_rule reset_rules amend_prompt
        set_own_feature remove_own_entry choose_rules new_game_night set_pool award_benny award_xp
        add_picture_scene edit_backdrop add_counter edit_counter remove_counter shuffle_deck
        set_spectators publish_replay""",
    ),
    **_rows(
        "owner",
        """move_token set_status clear_token_art roll_trait buy declare run set_posture ready drop_item reload
        redraw_card set_figure
        give_item hide unhide search act unshake hold step_in end_turn escape drink swim burrow fly""",
    ),
    **_rows("owner", "spend_item pick_up search_body loot_body stash_item take_from_stash", body="$foe"),
    **_rows("gm", "add_stairs edit_stairs link_stairs unlink_stairs remove_stairs", stairs="none"),
    **_rows("gm", "send_by_stairs extend_fight", stairs="none"),
    **_rows("owner", "take_stairs", stairs="none"),
    **_rows("gm", "set_by_post play_overdue"),
    **_rows("gm", "set_money", amount=1),
    **_rows("gm", "edit_ground_item", hidden=True),
    **_rows("owner", "share_benny give_card inspire pick_up_skill"),
    **_rows("owner", "set_circumstance", circumstance="in a city"),
    **_rows("owner", "play_turn set_orders", steps=[{"type": "unhide", "token": "$token"}]),
    **_rows("owner", "attack test_will trick stabilise test support grapple crush push let_go heal", target="$foe"),
    **_rows("gm", "fear_check fall heal_naturally", cells=2),
    **_rows("gm", "pass_time set_own_power remove_power set_power_points"),
    **_rows("owner", "cast drop_power keep_up_power", power="Bolt"),
    **_rows("owner", "regain_points drain_soul harden_fists repel_evil set_power"),
    **_rows("gm", "form_group accept_character"),
    **_rows("players", "decline_character"),
    **_rows("owner", "roll_for_group"),
    **_rows("players", "all_attack"),
    **_rows("gm", "ask_roll start_task start_chase", kind="trait"),
    **_rows("gm", "roll_the_rest next_request_round edit_request edit_participant close_request", request="none"),
    **_rows("owner", "roll_request support_request keep_card", request="none", ally="$foe", card="2♣"),
    **_rows("players", "edit_build set_build_trait set_build_feature set_build_power set_build_item"),
    **_rows("players", "discard_build finish_build"),
    **_rows("owner", "place_template", token="$token", at=[2, 2]),
    **_rows(
        "gm",
        """start_expedition set_ruling reset_rulings add_floor edit_floor remove_floor open_area add_area edit_area
        remove_area add_passage edit_passage remove_passage add_anomaly remove_anomaly add_foe edit_foe remove_foe
        add_thing edit_thing remove_thing add_explorer edit_explorer set_ailment remove_explorer edit_party
        complete_floor spring_ambush place_fighter flip_turn end_skirmish fight_on_grid fight_on_strip""",
    ),
    **_rows(
        "owner",
        """follow_explorer travel search_area take_thing pick_lock identify_mutant study_anomaly cross_anomaly
        distract open_fight join_party leave_party rest consume pass_thing light_fire cook butcher treat_wounds
        strip_plan strip_move strip_run strip_posture strip_ready strip_attack strip_end_turn flee strip_act""",
        fighter="$token",
        target="$foe",
        by="notice",
    ),
    **_rows("owner", "strip_outwit", fighter="$token", target="$foe", trait="Smarts"),
    **_rows("gm", "settle_objects", kind="low"),
    **_rows("gm", "set_present", character="$token"),
    **_rows("players", "draw_card"),
    **_rows("players", "open_scene take_back set_door remove_template ping draw erase_drawings say roll answer"),
}

FIELDS = {
    **dict.fromkeys(("token", "character", "explorer"), "$token"),
    **dict.fromkeys(("seat", "scene", "region", "wall", "door", "light", "pin", "handout", "kept", "entry"), "none"),
    "counter": "none",
    "prop": "none",
    "height": 1,
    "rules": "deluxe",
    **dict.fromkeys(("template", "prompt", "choice", "rule", "name", "title", "text", "item"), "Word"),
    **dict.fromkeys(("cell", "to"), "C2"),
    **dict.fromkeys(("at", "start", "end", "point"), (2, 2)),
    **dict.fromkeys(("open", "fighting"), True),
    **dict.fromkeys(("columns", "rows", "by", "value", "xp"), 1),
    **dict.fromkeys(
        ("floor", "area", "passage", "anomaly", "foe", "thing", "lock", "holder", "party", "patient"), "none"
    ),
    **dict.fromkeys(("metres", "actions"), 1),
    "sheet": "Thug",
    "illness": "poison",
    "tokens": ["$token"],
    "characters": ["$token"],
    "cells": ["C2", "D2"],
    "points": [(2, 2), (3, 2)],
    "kind": "door",
    "shape": "small",
    "status": "marked",
    "ground": "difficult",
    "roll": "s8",
    "trait": "Notice",
    "fighter": "Thug",
    "part": "effects",
    "posture": "prone",
    "action": "aim",
    "skill": "Taunt",
    "attribute": "Agility",
}
"""A valid value for each field that some command requires."""


def _routes(who, rows):
    """Each is a method and a path, then perhaps the address to ask for, and then the request's options."""
    found = {}
    for row, *rest in ((row,) if isinstance(row, str) else row for row in rows):
        found[row] = (who, rest[0] if rest else "", rest[1] if len(rest) > 1 else {})
    return found


_SUBSCRIPTION = {"endpoint": "", "keys": {"p256dh": "", "auth": ""}}
_SAY = {"type": "say", "text": "Hello"}
ROUTES = {
    **_routes(
        "anyone",
        [
            "GET /",
            "GET /healthz",
            "GET /service-worker.js",
            # The old subscription is its key.
            ("POST /ui/push/renew", "", {"json": dict.fromkeys(("old", "new"), _SUBSCRIPTION)}),
            ("GET /t/{place}/open", "/t/$place/open"),
            "GET /api/docs",
            ("GET /posted/{table}/{name}.png", "/posted/$table/00.png"),
            ("HEAD /posted/{table}/{name}.png", "$posted"),
            ("POST /ui/language/{language}", "/ui/language/en"),
            # Its random id is its key.
            ("GET /ui/imports/{job_id}", "/ui/imports/none"),
        ],
    ),
    **_routes("key", [("GET /host/{key:path}", "/host/wrong"), ("GET /join/{key}", "/join/wrong"), "POST /ui/join"]),
    **_routes(
        "host",
        [
            "POST /api/tables",
            "POST /ui/tables",
            "POST /ui/demo",
            "POST /ui/demo-adventure",
            "POST /ui/demo-expedition",
            ("GET /tables/{table}", "/tables/$table"),
            ("DELETE /tables/{table}", "/tables/$table"),
        ],
    ),
    **_routes(
        "gm",
        [
            "GET /api/archive",
            "GET /ui/ask",
            "DELETE /ui/table",
            ("DELETE /ui/posts", "/ui/posts?picture=none"),
            ("DELETE /api/posts", "/api/posts?picture=none"),
            "POST /ui/scenes",
            "POST /ui/discord",
            "POST /ui/discord/test",
            "DELETE /ui/discord",
            "POST /ui/telegram/group",
            "DELETE /ui/telegram/group",
            "POST /ui/handout-picture",
            "POST /ui/picture-scenes",
            "POST /ui/scene-picture",
            "POST /ui/scene-art",
            ("POST /ui/props", "", {"data": {"at": "1,1"}}),
            ("GET /ui/link", "/ui/link?of=none"),
            ("POST /ui/align", "", {"json": {"start": [0, 0], "end": [1, 1], "across": 1}}),
            ("POST /api/stat-blocks", "", {"json": {"text": "none"}}),
            ("POST /ui/stat-blocks", "", {"data": {"text": "none"}}),
        ],
    ),
    **_routes(
        "players",
        [
            ("POST /api/commands", "", {"json": _SAY}),
            "POST /ui/outcome",
            "GET /ui/notices",
            "POST /ui/discord/user",
            "POST /ui/telegram",
            "DELETE /ui/telegram",
            ("POST /ui/push", "", {"json": _SUBSCRIPTION}),
            ("POST /ui/push/off", "", {"json": {}}),
            "POST /api/characters",
            "POST /ui/characters",
            ("POST /ui/gesture", "", {"json": _SAY}),
            ("POST /ui/command", "", {"data": _SAY}),
            ("GET /api/read-turn", "/api/read-turn?text=move"),
            ("GET /ui/figures", "/ui/figures?tokens=$token"),
            ("POST /ui/token-art", "", {"data": {"tokens": "$token"}}),
        ],
    ),
    **_routes(
        "seats",
        [
            "WS /api/ws",
            ("GET /api/characters", "/api/characters"),
            ("GET /api/characters/{character_id}", "/api/characters/$token"),
            ("GET /api/characters/{character_id}/export", "/api/characters/$token/export"),
            ("GET /ui/printed-sheet", "/ui/printed-sheet?of=$token"),
            "GET /api/view",
            "GET /api/board.png",
            ("POST /api/posts", "", {"json": {}}),
            ("GET /ui/read-turn", "/ui/read-turn?text=move"),
            "GET /ui/sheet",
            "GET /ui/builder",
            "GET /ui/bonus-fields",
            "GET /ui/house-rules",
            "GET /ui/missed",
            "GET /ui/moments",
            "GET /ui/moment",
            "POST /ui/seen",
            ("POST /ui/looking", "/ui/looking?tab=one"),
            ("GET /t/{place}/manifest.json", "/t/$place/manifest.json"),
            ("POST /ui/preview", "", {"json": _SAY}),
            ("GET /t/{place}", "/t/$place"),
            ("GET /t/{place}/expedition", "/t/$place/expedition"),
            ("GET /t/{place}/log", "/t/$place/log"),
            ("GET /api/measure", "/api/measure?from=B1&to=C2"),
            ("GET /ui/measure", "/ui/measure?from=B1&to=C2"),
            ("GET /api/template", "/api/template?shape=small&x=2&y=2"),
            ("GET /api/odds", "/api/odds?roll=s8"),
            ("GET /ui/bar", "/ui/bar?kind=token&ids=$foe"),
            ("GET /ui/all-attack", "/ui/all-attack"),
            ("GET /ui/target", "/ui/target?token=$token&target=$foe"),
            ("GET /art/{tile_id}/{digest}.jpg", "/art/none/none.jpg"),
            ("GET /props/{tile_id}/{digest}.webp", "/props/none/none.webp"),
            ("GET /pictures/{name}.webp", "/pictures/none.webp"),
        ],
    ),
}
