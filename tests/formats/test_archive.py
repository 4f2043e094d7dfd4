import codecs
import io
import zipfile
from random import Random

import pytest

from app.engine.codec import dump_change
from app.formats.archive import changes_in, check_archive, pictures_in, write_archive
from app.formats.maps import import_map
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Art
from app.render.environment import explain
from app.rules.words import Refusal
from tests.playing import Game, refused

ART = Art("art", 12, 6, 64, "original", 64, (0, 0))
LAST_TILE = f"pictures/{ART.tile_name(1, 0)}"


@pytest.fixture
def path(tmp_path):
    game = Game(Blueprint(12, 6, art=ART))
    game.player("Anna", "L5")
    pictures = [(name, b"pixels") for name in (ART.original, ART.tile_name(0, 0), ART.tile_name(1, 0))]
    write_archive(tmp_path / "archive", map(dump_change, game.history), pictures)
    return tmp_path / "archive"


def repack(path, change):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in change(files).items():
            archive.writestr(name, data)


def without(missing):
    return lambda files: {name: data for name, data in files.items() if name != missing}


def edited(name, change):
    return lambda files: files | {name: change(files[name])}


def cause(path):
    with pytest.raises(Refusal) as refusal:
        check_archive(path)
    return explain("en", refusal.value)


def everything_in(path):
    return check_archive(path), list(changes_in(path)), dict(pictures_in(path))


@pytest.mark.parametrize(
    "change",
    [
        lambda files: {f"Стол/{name}": data for name, data in files.items()} | {"__MACOSX/._manifest.json": b"\0"},
        edited("changes.jsonl", lambda lines: codecs.BOM_UTF8 + lines.replace(b"\n", b"\r\n\r\n")),
        edited("manifest.json", lambda text: codecs.BOM_UTF8 + text),
    ],
    ids=["in a folder", "history saved again", "manifest saved again"],
)
def test_an_archive_that_was_packed_again_holds_the_same(path, change):
    before = everything_in(path)
    repack(path, change)
    assert everything_in(path) == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda _: {"cave.png": b""}, "not a Cornerwise archive"),
        (edited("manifest.json", lambda _: b'{"name": "A browser extension"}'), "not a Cornerwise archive"),
        (without("manifest.json"), "lacks the file “manifest.json”"),
        (without("changes.jsonl"), "lacks the file “changes.jsonl”"),
        (without(LAST_TILE), f"lacks the file “{LAST_TILE}”"),
        (edited("changes.jsonl", lambda _: b""), "Change 1 in"),
        (edited("changes.jsonl", lambda _: b"[1, 2]"), "Change 1 in"),
        (edited("changes.jsonl", lambda lines: lines[:-20]), "Change 3 in"),
        (edited("changes.jsonl", lambda lines: b"\n".join(lines.splitlines()[::2])), "Change 2 in"),
        (edited("changes.jsonl", lambda lines: lines.replace(b'"Token"', b'"Dragon"')), "Change 3 in"),
        (edited("changes.jsonl", lambda lines: lines.replace(b'"size":1', b'"size":4')), "don't fit on their map"),
    ],
)
def test_a_refused_archive_is_told_its_fault(path, change, words):
    repack(path, change)
    assert words in cause(path)


def test_a_download_that_was_cut_short_says_so(path):
    path.write_bytes(path.read_bytes()[:-100])
    assert "cut short" in cause(path)


def test_an_archive_with_a_password_says_so(path):
    data = bytearray(path.read_bytes())
    data[data.index(b"PK\x01\x02") + 8] |= 1
    path.write_bytes(data)
    assert "password" in cause(path)


def test_a_damaged_byte_is_refused_or_harmless(path):
    whole, before, chance = path.read_bytes(), everything_in(path), Random(1)
    for _ in range(300):
        data = io.BytesIO(whole)
        data.seek(chance.randrange(len(whole)))
        data.write(chance.randbytes(1))
        path.write_bytes(data.getvalue())
        try:
            after = everything_in(path)
        except Refusal:
            continue
        assert after == before


def test_an_archive_dropped_on_a_table_is_sent_to_the_front_page(path):
    with refused("archive_as_scene"):
        import_map(path, "table.zip", "Room", path.parent, print)
