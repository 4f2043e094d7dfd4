"""Starts servers by forking a process that has imported the app and compiled its templates, which takes seconds.

Each server is still a process of its own, started through the `cornerwise` command, with its own data and port.
"""

import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
from functools import cached_property
from pathlib import Path
from threading import Lock

_LONGEST_MESSAGE = 1 << 17


class Forker:
    def __init__(self):
        self._asking = Lock()

    @cached_property
    def _line(self):
        ours, theirs = socket.socketpair(type=socket.SOCK_STREAM)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__], stdin=theirs, cwd=Path(__file__).parents[1]
            )
        return ours

    def ask(self, request, files=()):
        with self._asking:
            socket.send_fds(self._line, [json.dumps(request).encode() + b"\n"], files)
            return int(self._line.recv(32))

    def start(self, arguments, environment, log):
        output, theirs = os.pipe()
        pid = self.ask({"arguments": arguments, "environment": environment}, [theirs, log.fileno()])
        os.close(theirs)
        return Forked(self, pid, os.fdopen(output))

    def close(self):
        if "_line" in vars(self):
            self._line.close()
            self._process.wait()


class Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, forker, pid, stdout):
        self._forker, self.pid, self.stdout = forker, pid, stdout

    def terminate(self):
        self._signal(signal.SIGTERM)

    def kill(self):
        self._signal(signal.SIGKILL)

    def _signal(self, number):
        if not self.stdout.closed:
            os.kill(self.pid, number)

    def communicate(self, timeout):
        if self.stdout.closed:
            return
        # The pipe ends when the server and its workers have all gone.
        while select.select([self.stdout], [], [], timeout)[0]:
            if not os.read(self.stdout.fileno(), 4096):
                self.stdout.close()
                self._forker.ask({"wait_for": self.pid})
                return
        raise subprocess.TimeoutExpired("cornerwise serve", timeout)


def _warm_up():
    import uvicorn.protocols.http.auto  # noqa: F401

    import app.cli
    import app.web.application  # noqa: F401
    from app.web.runtime import warm_up

    warm_up()
    gc.freeze()


def _fork_on_request():
    """Returns only in a child, with the arguments of its command."""
    with socket.socket(fileno=os.dup(0)) as line:
        while True:
            message, files, _, _ = socket.recv_fds(line, _LONGEST_MESSAGE, 2)
            if not message:
                sys.exit()
            while not message.endswith(b"\n"):
                message += line.recv(_LONGEST_MESSAGE)
            request = json.loads(message)
            pid = os.waitpid(request["wait_for"], 0)[0] if "wait_for" in request else os.fork()
            if not pid:
                break
            for file in files:
                os.close(file)
            line.sendall(b"%d" % pid)
    for standard, file in enumerate([os.open(os.devnull, os.O_RDONLY), *files]):
        os.dup2(file, standard)
        os.close(file)
    os.environ.clear()
    os.environ.update(request["environment"])
    tempfile.tempdir = None
    return request["arguments"]


if __name__ == "__main__":
    _warm_up()
    from app.cli import cli

    cli(_fork_on_request(), prog_name="cornerwise")
