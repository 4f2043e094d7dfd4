"""Discord, Telegram and the push services on loopback, written from their documentation. No real service was asked."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import deque
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import time
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from app.live.notices.web_client import Pacer, WebClient
from tests.live.notices.telegram.mock_bot_api import MockBotApi

TOKEN = "s3cretWebhookToken_0123456789-abcdefghij"
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"
SILENCE = "silence"
"""An answer that never comes, to a message that was taken."""


class DiscordMessage(NamedTuple):
    text: str
    pinged: list
    picture: bytes | None
    thread: str | None


def _encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Device:
    """A browser's end of a subscription."""

    def __init__(self, name):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.endpoint = f"https://fcm.googleapis.com/fcm/send/{name}:s3cretEndpoint"
        self.subscription = {
            "endpoint": self.endpoint,
            "expirationTime": None,
            "keys": {"p256dh": _encoded(self._public), "auth": _encoded(self._auth)},
        }
        self.shown, self.server_keys = [], set()

    def decrypt(self, body):
        """RFC 8291, on RFC 8188's one record."""
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender))
        secret = HKDF(SHA256(), 32, self._auth, b"WebPush: info\0" + self._public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        plain = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert plain[-1] == 2
        return json.loads(plain[:-1])

    @property
    def bodies(self):
        return [one["body"] for one in self.shown]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        mock, body = self.server, self.rfile.read(int(self.headers["content-length"]))
        is_bot = self.headers["host"] == "api.telegram.org"
        answers = mock.telegram.answers[self.path.rpartition("/")[2]] if is_bot else mock.answers
        answer = answers.popleft() if answers else None
        mock.calls += 1
        if answer in (None, SILENCE):
            try:
                taken = mock.services[self.headers["host"]](self, body)
            except Exception as error:
                mock.faults.append(repr(error))
                taken = 400, {}
            if answer == SILENCE:
                mock.closing.wait()
                return
            answer = taken
        status, fields, *headers = answer
        content = json.dumps(fields).encode()
        self.send_response(status)
        for name, value in {"content-length": len(content), **(headers[0] if headers else {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class MockServices(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers = deque()
        """For the next requests: None to take one, `SILENCE`, or a status, a body and perhaps headers."""
        self.calls, self.messages, self.faults, self._devices = 0, [], [], {}
        self.telegram, self.paused = MockBotApi(), 0
        self.services = {
            "discord.com": self.discord,
            "fcm.googleapis.com": self.push,
            "api.telegram.org": self.telegram.take,
        }
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []

    def client(self, timeout=20):
        """Its pauses between messages only move `paused`."""

        async def sleep(seconds):
            self.paused += seconds

        return WebClient(_ToLoopback(self.server_port, self.services), timeout, Pacer(lambda: self.paused, sleep))

    def device(self, name):
        device = Device(name)
        self._devices[urlsplit(device.endpoint).path] = device
        return device

    @property
    def texts(self):
        return [message.text for message in self.messages]

    def discord(self, request, body):
        address, picture = urlsplit(request.path), None
        if address.path != urlsplit(WEBHOOK).path:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        if (kind := request.headers["content-type"]).startswith("multipart/"):
            parts = message_from_bytes(f"content-type: {kind}\n\n".encode() + body).get_payload()
            fields = {part.get_param("name", header="content-disposition"): part for part in parts}
            body, picture = (fields[name].get_payload(decode=True) for name in ("payload_json", "files[0]"))
        payload, query = json.loads(body), parse_qs(address.query)
        assert 0 < len(payload["content"]) <= 2000
        assert payload["allowed_mentions"]["parse"] == []
        assert query["wait"] == ["true"]
        pinged = [user for user in payload["allowed_mentions"]["users"] if f"<@{user}>" in payload["content"]]
        self.messages.append(DiscordMessage(payload["content"], pinged, picture, query.get("thread_id", [None])[0]))
        return 200, {"id": str(len(self.messages))}

    def push(self, request, body):
        headers, device = request.headers, self._devices[request.path]
        assert (len(body) <= 4096, headers["content-encoding"]) == (True, "aes128gcm")
        assert int(headers["ttl"]) > 0
        assert len(headers["topic"]) <= 32
        vapid = dict(part.strip().split("=") for part in headers["authorization"].removeprefix("vapid ").split(","))
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(vapid["k"] + "=="))
        claims = jwt.decode(vapid["t"], key, ["ES256"], audience=f"https://{headers['host']}")
        assert claims["sub"].startswith("mailto:")
        assert claims["exp"] <= time() + 24 * 3600
        device.server_keys.add(vapid["k"])
        device.shown.append(device.decrypt(body))
        return 201, {}


class _ToLoopback(httpx.AsyncHTTPTransport):
    """Every request goes to the mock, whatever its address. The Host header still names what was meant."""

    def __init__(self, port, hosts):
        super().__init__(verify=False)
        self._port, self._hosts = port, hosts

    async def handle_async_request(self, request):
        assert (request.url.scheme, request.url.host) in {("https", host) for host in self._hosts}
        address = request.url.copy_with(scheme="http", host="127.0.0.1", port=self._port)
        return await super().handle_async_request(
            httpx.Request(request.method, address, headers=request.headers, stream=request.stream)
        )
