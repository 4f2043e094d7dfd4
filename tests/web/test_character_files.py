from tests.formats.characters.files import actor, encoded, item, savaged


def bring(client, document, address="/api/characters", field="file"):
    return client.post(address, files={field: ("character.json", encoded(document))})


def test_a_gms_file_joins_the_cast_in_one_step(server):
    gm = server.table()
    ann = gm.player("Ann")
    before = ann.page
    (mara,) = bring(gm, savaged(hindrances=[{"name": "Moon Debt"}])).json()
    assert (mara["name"], mara["not_understood"]) == ("Mara Quill", ["Moon Debt"])
    sheet = gm.get(f"/api/characters/{mara['id']}").json()
    assert (sheet["pace"], sheet["parry"], sheet["toughness"], sheet["wild_card"]) == (6, 6, 5, True)
    assert ann.page == before
    assert gm.do("undo") == {"undone": "import_characters"}


def test_a_players_file_waits_for_the_gm_and_nobody_else_hears_of_it(server):
    gm = server.table()
    ann, bob = gm.player("Ann"), gm.player("Bob")
    before = bob.page, bob.view
    key = bring(ann, actor()).json()[0]["id"]
    assert "Ann asks to play Bog Knight" in gm.page
    assert ((bob.page, bob.view), ann.get(f"/api/characters/{key}").status_code) == (before, 404)
    waiting = ann.page
    gm.do("edit_character", character=key, name="The traitor")
    assert ann.page == waiting
    assert ann.attempt("accept_character", character=key).status_code == 403
    assert bob.attempt("decline_character", character=key).text == bob.attempt("decline_character", character="x").text
    gm.do("accept_character", character=key)
    sheet = ann.get(f"/api/characters/{key}").json()
    assert (sheet["wild_card"], sheet["bennies"]) == (True, 3)
    assert gm.attempt("accept_character", character=key).status_code == 404
    assert ann.attempt("decline_character", character=key).status_code == 404


def test_a_declined_or_withdrawn_character_is_gone_and_only_so_many_may_wait(server):
    gm = server.table()
    ann = gm.player("Ann")
    keys = [one["id"] for one in bring(ann, [actor()] * 10).json()]
    assert "At most 10" in bring(ann, actor()).text
    gm.do("decline_character", character=keys[0])
    ann.do("decline_character", character=keys[1])
    assert [gm.get(f"/api/characters/{key}").status_code for key in keys[:3]] == [404, 404, 200]
    assert "declined" in ann.page
    assert server.table(gm.get("/api/archive").content).get(f"/api/characters/{keys[2]}").status_code == 200


def test_an_export_opens_at_another_table_with_only_what_its_reader_knows(server):
    gm, elsewhere = server.table(), server.table()
    ann, bob = gm.player("Ann", "B2"), gm.player("Bob", "B3")
    key = bring(gm, savaged(advancesCount=3)).json()[0]["id"]
    addresses = f"/api/characters/{key}/export", f"/ui/printed-sheet?of={key}"
    assert [ann.get(address).status_code for address in addresses] == [404, 404]
    gm.do("give_characters", characters=[key], seat=ann.seat)
    gm.do("place_character", character=key, cell="C2")
    before = [bob.get(address).raise_for_status().text for address in addresses]
    gm.do("edit_sheet", character=key, notes="A spy")
    assert [bob.get(address).text for address in addresses] == before
    assert "advances" not in before[0]
    export = ann.get(addresses[0]).content
    assert b"A spy" in export
    copy = bring(elsewhere, export).json()[0]["id"]
    assert elsewhere.get(f"/api/characters/{copy}/export").content == export


def test_a_character_in_the_form_for_maps_is_a_character(server):
    gm = server.table()
    assert "Added to the cast" in bring(gm, savaged(), "/ui/scenes", "map").text
    assert "not a map" in server.upload(encoded(savaged())).text


def test_a_missing_or_oversized_file_is_refused(server):
    gm = server.table()
    assert gm.post("/api/characters").status_code == 422
    assert "20 MB" in bring(gm, bytes(21 << 20)).text


def test_a_weapon_with_no_damage_can_be_used(server):
    gm = server.table()
    ann = gm.player("Ann", "B2")
    key = bring(gm, actor(item("weapon", "Hum", damage="0"))).json()[0]["id"]
    (knight,) = gm.do("place_character", character=key, cell="B3")["tokens"]
    gm.do("enter_dice", dice="3 3")
    gm.do("set_trait", character=knight, trait="Fighting", name="Fighting", sides=12, plus=9)
    gm.do("attack", token=knight, target=ann.token, weapon="Hum", confirmed=True)
    assert "Hum" in gm.page
