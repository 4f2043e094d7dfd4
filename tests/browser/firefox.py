"""Debian's Firefox, driven over WebDriver BiDi. Playwright drives only a patched build of its own."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

# With no DNS, Firefox can reach only the test's server, which goes by its loopback address.
_QUIET = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
_LISTENING = re.compile(r"BiDi listening on (\S+)\n")
_PATIENCE = 90


def _wait_until(is_done, explain):
    deadline = time.monotonic() + _PATIENCE
    while not is_done():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.1)


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.errors = socket, count(1), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(_PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, link):
        self.call("browsingContext.navigate", context=self.tab, url=link, wait="complete")
        self.wait_for("body[data-connection=live]")

    def evaluate(self, script):
        expression = f"JSON.stringify({script})"
        answer = self.call("script.evaluate", expression=expression, target={"context": self.tab}, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector):
        script = f"document.querySelector({selector!r}) !== null"
        _wait_until(lambda: self.evaluate(script), lambda: (selector, self.errors))

    def centre_of(self, selector):
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, *points):
        first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
        self._act("pointer", [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}])

    def click(self, selector):
        self.drag(self.centre_of(selector))

    def type(self, text):
        self._act("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _act(self, device, actions):
        self.call(
            "input.performActions", context=self.tab, actions=[{"type": device, "id": device, "actions": actions}]
        )


@contextmanager
def running_firefox(program, profile):
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _QUIET.items())
    (profile / "user.js").write_text("".join(settings))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"}
    log = profile / "firefox.log"
    with log.open("w") as output, subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process:
        try:
            _wait_until(lambda: _LISTENING.search(log.read_text()), log.read_text)
            address = _LISTENING.search(log.read_text())[1]
            with connect(f"{address}/session", proxy=None, ping_interval=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.kill()
