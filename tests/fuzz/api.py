"""Schemathesis over the API of a server of its own, as a GM and as a player.

uv run --with schemathesis python -m tests.fuzz.api 200
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.serving import Server
from tests.web.test_api import HALL


def main(examples="100"):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        failures = 0
        for role in ("gm", "player"):
            gm = server.table(HALL)
            player = gm.player("Anna", "B1")
            gm.do("start_fight")
            key = (gm if role == "gm" else player).key
            options = ["--checks=not_a_server_error", f"--max-examples={examples}", "--continue-on-failure"]
            command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options]
            failures += subprocess.run([*command, f"--header=Authorization: Bearer {key}"], cwd=folder).returncode
        print(server.log.read_text())
    sys.exit(failures)


if __name__ == "__main__":
    main(*sys.argv[1:])
