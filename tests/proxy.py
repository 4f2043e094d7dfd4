"""A real nginx on loopback, set up by the text in docs/hosting.md."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from time import sleep

from app.resources import TEMPLATES
from tests.postgres import free_port

_SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, servers):
    """Gives its port, and a TLS context that trusts it."""
    port, key, certificate = free_port(), folder / "privkey.pem", folder / "fullchain.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    command = ["openssl", *request.split(), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    site = re.search(r"```nginx\n(.*?)```", (TEMPLATES.parent / "docs/hosting.md").read_text(), re.DOTALL)[1]
    site = re.sub(r":800([01]);", lambda match: f":{servers[int(match[1])].port};", site)
    site = site.replace("/etc/letsencrypt/live/play.example.org", str(folder)).replace(" 443 ", f" 127.0.0.1:{port} ")
    scratch = "".join(f"{name}_temp_path {folder}/{name};" for name in _SCRATCH)
    setup = folder / "nginx.conf"
    setup.write_text(f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {site} }}")
    with subprocess.Popen(["/usr/sbin/nginx", "-c", setup, "-e", folder / "error.log"]) as process:
        try:
            while not _is_listening(port):
                assert process.poll() is None, (folder / "error.log").read_text()
                sleep(0.02)
            yield port, ssl.create_default_context(cafile=certificate)
        finally:
            process.terminate()


def _is_listening(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
