from tests.formats import drawn


def test_a_scenes_picture_is_served_once_players_are_there_and_travels_in_an_archive(server):
    gm = server.table()
    anna = gm.player("Anna", "B2")
    picture = {"picture": ("inn.png", drawn.encoded(drawn.squared_paper(4, 3, 20)))}
    gm.post("/ui/picture-scenes", data={"name": "Inn"}, files=picture).raise_for_status()
    address = "/pictures/" + gm.page.partition('class="scenery"><img src="/pictures/')[2].partition("?")[0]
    assert (gm.get(address).status_code, anna.get(address).status_code) == (200, 404)
    gm.do("bring_players")
    gm.do("set_present", name="Spy", shown=False)
    gm.do("add_counter", name="Alarm", value=2)
    gm.do("draw_card")
    gm.do("say", text="Good evening", speaker=anna.token)
    assert anna.get(address).status_code == gm.spectator.get(address).status_code == 200
    assert "Anna: Good evening" in anna.post("/api/posts", json={"scope": "round"}).json()["text"]

    copy = server.table(gm.get("/api/archive").content, "table.cornerwise.zip")
    assert copy.get(address).content == gm.get(address).content
    assert [one["name"] for one in copy.view["backdrop"]["present"]] == ["Spy", "Anna"]
    assert copy.view["counters"] == gm.view["counters"]
