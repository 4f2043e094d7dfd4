"""Plays one turn for a seat: closes on the nearest enemy if it must, attacks, and never spends a Benny.

python bot.py http://localhost:8000 KEY
"""

import json
import sys
from math import dist

import httpx
from websockets.sync.client import connect


def place(cell):
    """A0 is (0, 0), and AB3 is (27, 3)."""
    letters = cell.rstrip("0123456789")
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return column - 1, int(cell[len(letters) :])


def ideas(view):
    """Turns as a person would type them, best first."""
    turn, cells = view["turn"], {token["id"]: token["cell"] for token in view["tokens"]}
    for foe in (cells[token] for token in turn["foes"][:1]):
        yield f"attack {foe}"
        for nearest in sorted(turn["reach"], key=lambda cell: dist(place(cell), place(foe)))[:1]:
            yield f"move {nearest}, attack {foe}"
            yield f"move {nearest}"


def views(api, socket):
    """Messages may be older than our last command, so each is only a cue to look."""
    for message in socket:
        if "data-ambient" not in json.loads(message):
            yield api.get("/api/view").raise_for_status().json()


def play_turn(api, socket):
    def send(command):
        api.post("/api/commands", json=command).raise_for_status()

    has_acted = False
    for view in views(api, socket):
        turn = view["turn"]
        if view["prompts"]:
            prompt = view["prompts"][0]
            send({"type": "answer", "prompt": prompt["id"], "choice": prompt["choices"][0]["code"]})
        elif turn and not turn["waiting"]:
            readings = (api.get("/api/read-turn", params={"text": idea}).json() for idea in ideas(view))
            safe = (reading["command"] for reading in readings if reading["command"] and not reading["warnings"])
            if not has_acted and (command := next(safe, None)):
                send(command)
            if has_acted or api.get("/api/view").json() == view:
                return send({"type": "end_turn", "token": turn["token"]})
            has_acted = True
        elif has_acted and not turn:
            return None
    return None


if __name__ == "__main__":
    address, key = sys.argv[1:]
    headers = {"Authorization": f"Bearer {key}"}
    with (
        httpx.Client(base_url=address, headers=headers) as api,
        connect(address.replace("http", "ws", 1) + "/api/ws?format=json", additional_headers=headers) as socket,
    ):
        play_turn(api, socket)
