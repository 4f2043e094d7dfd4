"""The baseline: a bare FastAPI app that sends a fixed 300 bytes to its sockets for each posted command."""

import socket
from random import Random

import uvicorn
from fastapi import FastAPI, Request, WebSocket

app = FastAPI()
listeners = []
MESSAGE = Random(7).randbytes(150).hex()


@app.websocket("/api/ws")
async def listen(listener: WebSocket):
    await listener.accept()
    listeners.append(listener)
    await listener.send_text("ready")
    await listener.receive()


@app.post("/api/commands")
async def relay(request: Request):
    await request.json()
    for listener in listeners:
        await listener.send_text(MESSAGE)
    return {}


if __name__ == "__main__":
    port = socket.create_server(("127.0.0.1", 0))
    port.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(port.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([port])
