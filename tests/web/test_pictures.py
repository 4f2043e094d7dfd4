import io
import json
import re
from itertools import pairwise

import numpy as np
import pytest
import shapely
from PIL import Image

from tests.formats.characters.files import actor
from tests.formats.drawn import SECRET, STONE, encoded, foundry_scene, painted, uvtt
from tests.serving import HOST_KEY, Client, next_message

SQUARE = [(9, 3), (14, 3), (14, 11), (9, 11)]
SLANTED = [(7.3, 6.1), (12.2, 1.4), (17.6, 6.9), (11.8, 12.7)]
TILE = re.compile(r'<image id="tile_\w+" x="(\d+)" y="(\d+)" width="(\d+)"[^>]*? href="([^"]+)"')


def coloured_places(client, *, sharp=False):
    """Where, in cells, the tiles that the page names show the secret colour, and where the plain one."""
    secret, plain = [np.empty((0, 2))], [np.empty((0, 2))]
    for x, y, width, address in TILE.findall(client.page):
        tile = Image.open(io.BytesIO(client.get(address + "&sharp=true" * sharp).raise_for_status().content))
        pixels, scale = np.asarray(tile).astype(int), int(width) // 256 / tile.width
        corner = np.array([int(x), int(y)]) / 256
        secret.append((np.argwhere(pixels[..., 0] - pixels[..., 1] > 12)[:, ::-1] + 0.5) * scale + corner)
        plain.append((np.argwhere((abs(pixels - STONE) < 6).all(axis=2))[:, ::-1] + 0.5) * scale + corner)
    return np.concatenate(secret), np.concatenate(plain)


@pytest.mark.parametrize(("room", "pixels"), [(SQUARE, 64), (SLANTED, 128), (SLANTED, 20)])
def test_no_tile_holds_a_pixel_of_a_shut_room_beyond_its_wall(server, room, pixels):
    gm = server.table(uvtt(20, 14, [[*room, room[0]]], image=painted(20, 14, pixels, room)))
    anna = gm.player("Anna", "A0")
    anna.do("move_token", token=anna.token, via=["T0", "T13", "A13"], to="A1")
    beyond_margin = shapely.Polygon(room).buffer(-0.25)
    assert shapely.contains_xy(beyond_margin, coloured_places(gm)[0]).any()
    for client in (anna, gm.spectator):
        secret, plain = coloured_places(client, sharp=client is anna)
        assert len(plain) > 100 * 64 * 64
        assert not shapely.contains_xy(beyond_margin, secret).any()


def test_a_hidden_regions_art_comes_only_once_it_is_revealed_to_that_player(server):
    gm = server.table(uvtt(20, 14, image=painted(20, 14, 64, [(9, 3), (13.98, 3), (13.98, 10.98), (9, 10.98)])))
    gm.do("edit_scene", fog="manual")
    region = gm.do("add_region", shape="rectangle", cells=["J3", "N10"])["region"]
    anna, boris = gm.player("Anna", "A0"), gm.player("Boris", "B0")
    gm.do("reveal_region", region=region, seats=[anna.seat])
    assert [len(coloured_places(client)[0]) > 0 for client in (anna, boris, gm.spectator)] == [True, False, False]
    for *_, address in TILE.findall(gm.page):
        with_gms_address = boris.get(address.partition("?")[0])
        pixels = np.asarray(Image.open(io.BytesIO(with_gms_address.content))).astype(int)
        assert (pixels[..., 0] - pixels[..., 1]).max() <= 12


def test_delayed_spectators_get_the_art_of_a_fight_that_is_played_to_them_after_its_end(server):
    gm = server.table(uvtt(20, 14, [[*SQUARE, SQUARE[0]]], image=painted(20, 14, 20, SQUARE)))
    anna = gm.player("Anna", "A0")
    gm.do("set_spectators", delay=1)

    def shows_the_room(address):
        pixels = np.asarray(Image.open(io.BytesIO(gm.spectator.get(address).raise_for_status().content))).astype(int)
        return (pixels[..., 0] - pixels[..., 1] > 12).mean() > 0.05

    with gm.spectator.socket() as socket:
        next_message(socket)
        gm.do("start_fight")
        for row in range(1, 7):
            anna.do("move_token", token=anna.token, to=f"A{row}")
        gm.do("end_fight")
        while not (addresses := re.findall(r'href="(/art/[^"]+)"', next_message(socket))):
            pass
        assert sum(map(shows_the_room, addresses)) > 0
        assert not any(shows_the_room(address) for *_, address in TILE.findall(gm.spectator.page))


def upload(client, address, **fields):
    client.post(address, data=fields, files={"picture": encoded(Image.new("RGB", (90, 60), STONE))}).raise_for_status()
    return re.findall(r"/pictures/\w+\.webp", client.page)[0]


def test_token_art_is_round_and_served_only_to_those_who_see_the_token(server):
    gm = server.table()
    anna, token = gm.player("Anna", "A0"), gm.do("add_token", name="Orc", cell="C0", hidden=True)["token"]
    address = upload(gm, "/ui/token-art", tokens=token)
    assert anna.get(address).status_code == 404
    gm.do("edit_tokens", tokens=[token], hidden=False)
    art = Image.open(io.BytesIO(anna.get(address).content))
    assert (art.size, art.getpixel((0, 0))[3], art.getpixel((128, 128))[3]) == ((256, 256), 0, 255)


def test_a_handouts_picture_is_served_only_to_its_readers(server):
    gm = server.table()
    anna, boris, handout = gm.player("Anna"), gm.player("Boris"), gm.do("add_handout", title="Map")["handout"]
    address = upload(gm, "/ui/handout-picture", handout=handout)
    gm.do("show_handout", handout=handout, seats=[anna.seat])
    assert [client.get(address).status_code for client in (anna, boris, gm.spectator)] == [200, 404, 404]


def test_a_portrait_with_no_token_is_served_to_the_side_alone_and_survives_an_archive(server):
    gm = server.table()
    anna, boris = gm.player("Anna"), gm.player("Boris")
    address = upload(gm, "/ui/token-art", tokens=gm.do("add_character", name="Red", seat=anna.seat)["character"])
    assert boris.get(address).status_code == 200
    gm.do("edit_seat", seat=boris.seat, side="team2")
    assert [client.get(address).status_code for client in (anna, boris, gm.spectator)] == [200, 404, 404]
    assert server.table(gm.get("/api/archive").content).get(address).content == anna.get(address).content


PROP_TILE = re.compile(r'<image id="props_\w+" x="(\d+)" y="(\d+)" width="(\d+)"[^>]*? href="([^"]+)"')


def prop_places(client):
    """Where, in cells, the tiles of props show anything."""
    places = [np.empty((0, 2))]
    for x, y, width, address in PROP_TILE.findall(client.page):
        tile = Image.open(io.BytesIO(client.get(address).raise_for_status().content)).convert("RGBA")
        found = np.argwhere(np.asarray(tile)[..., 3])[:, ::-1]
        places.append(((found + 0.5) * int(width) / tile.width + [int(x), int(y)]) / 256)
    return np.concatenate(places)


def is_secret_colour_in(picture):
    pixels = np.asarray(Image.open(io.BytesIO(picture)).convert("RGB")).astype(int)
    return bool((abs(pixels - SECRET) < 30).all(axis=2).any())


@pytest.mark.parametrize("has_art", [True, False])
def test_a_player_gets_only_the_seen_part_of_a_prop(server, has_art):
    gm = server.table(uvtt(20, 14, [[(10, 0), (10, 14)]], image=painted(20, 14, 8, [(0, 0)] * 3) if has_art else None))
    anna = gm.player("Anna", "A0")
    rug = Image.new("RGB", (400, 200), (0, 200, 0))
    rug.paste(SECRET, (204, 0, 400, 200))
    gm.post("/ui/props", data={"at": "15,4", "size": 4}, files={"picture": encoded(rug)}).raise_for_status()
    prop, whole = re.search(r'data-prop="(\w+)".*?(/pictures/\w+\.webp)', gm.page).groups()
    assert PROP_TILE.findall(anna.page) == []
    assert [anna.get(address).status_code for address in (whole, "/props/props_1_0/any.webp")] == [404, 404]

    gm.do("edit_prop", prop=prop, point=[10, 4])
    for client in (anna, gm.spectator):
        places = prop_places(client)
        assert [*places.min(axis=0), *places.max(axis=0)] == pytest.approx([8, 3, 10, 5], abs=0.1)
        assert places[:, 0].max() < 10
        assert not any(is_secret_colour_in(client.get(tile[3]).content) for tile in PROP_TILE.findall(client.page))
    assert anna.get(whole).status_code == 404
    assert [is_secret_colour_in(client.get("/api/board.png").content) for client in (gm, anna)] == [True, False]

    anna.do("move_token", token=anna.token, to="A1")
    gm.do("edit_prop", prop=prop, angle=180)
    assert [(one["point"], one["angle"]) for one in gm.view["scene"]["props"]] == [([10, 4], 180)]
    assert anna.view["scene"]["props"] == []
    then = anna.get("/ui/moment", seat=f"{anna.place}~{anna.get('/ui/moments').json()[-1]}").text
    assert [is_secret_colour_in(anna.get(tile[3]).content) for tile in PROP_TILE.findall(then)] == [False]
    assert is_secret_colour_in(anna.get("/api/board.png").content)
    if not has_art:
        restored = server.table(gm.get("/api/archive").content)
        assert np.array_equal(prop_places(restored.spectator), prop_places(anna))


@pytest.mark.parametrize(("is_later", "picture_size"), [(False, (600, 400)), (True, (500, 500))])
def test_a_foundry_scenes_picture_lies_under_its_walls(server, is_later, picture_size):
    room = [(4, 2), (7, 2), (7, 5), (4, 5)]
    sides = [((*start, *end), {}) for start, end in pairwise([*room, room[0]])]
    scene, picture = foundry_scene(12, sides, shift=(-40, 30)), encoded(painted(12, 8, 50, room).resize(picture_size))
    files = [("map", ("crypt.png", picture))] * (not is_later) + [("map", ("crypt.json", scene))]
    created = server.http.post("/api/tables", files=files, headers={"Authorization": f"Bearer {HOST_KEY}"}).json()
    gm = Client(server, created["gm_key"])
    assert ("data-awaits-picture" in gm.page) == bool(created["notices"]) == is_later
    if is_later:
        with gm.socket() as socket:
            next_message(socket)
            gm.post("/ui/scene-art", files={"picture": picture}).raise_for_status()
            next_message(socket)
        assert "data-awaits-picture" not in gm.page
    secret, _ = coloured_places(gm)
    assert [*secret.min(axis=0), *secret.max(axis=0)] == pytest.approx([4.4, 2.7, 7.4, 5.7], abs=0.1)


def test_of_several_files_only_a_map_or_a_character_with_one_picture_is_taken(server):
    gm, picture = server.table(), ("map", ("a.png", encoded(Image.new("RGB", (9, 9)))))
    scene, knight = ("map", ("a.json", foundry_scene())), ("map", ("b.json", json.dumps(actor())))
    for files in ([scene, scene], [picture, picture], [scene, picture, picture]):
        assert "one file at a time" in gm.post("/ui/scenes", files=files).text
    assert "Bog Knight" in gm.post("/ui/scenes", files=[picture, knight]).text
