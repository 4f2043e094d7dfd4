import re
import subprocess
import sys

import pytest

from tests.serving import Server
from tests.web.test_restarts_and_archives import busy_table


def copy_to(url, data):
    command = [sys.executable, "-m", "app", "copy-to", url, "--data", data]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def everything_shown(clients):
    pages = [client.page for client in clients]
    addresses = re.findall(r'(?:href|src)="(/(?:art|pictures)/[^"?]+)', pages[0])
    return pages, [clients[0].get(address).raise_for_status().content for address in addresses]


@pytest.mark.slow
def test_one_command_moves_everything_to_postgresql_and_never_overwrites(postgres, tmp_path):
    url = postgres.new_database()
    with Server(tmp_path) as server:
        clients = busy_table(server)
        before = everything_shown(clients)
    assert "Tables copied: 1" in copy_to(url, tmp_path).stdout
    again = copy_to(url, tmp_path)
    assert (again.returncode, again.stderr) == (1, "Nothing was copied: the new database already holds tables\n")
    (tmp_path / "cornerwise.db").unlink()
    server.settings["database"] = url
    with server:
        assert everything_shown(clients) == before
        clients[0].do("undo")
    assert "there is no database at" in copy_to(url, tmp_path).stderr
