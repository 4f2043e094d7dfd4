"""The baseline: a bare FastAPI app that passes posted messages on to its sockets."""

import socket

import uvicorn
from fastapi import FastAPI, Request, WebSocket

app = FastAPI()
listeners = []


@app.websocket("/api/ws")
async def listen(listener: WebSocket):
    await listener.accept()
    listeners.append(listener)
    await listener.send_text("ready")
    await listener.receive()


@app.post("/api/commands")
async def relay(request: Request):
    """The body lists each different message with its number of copies."""
    messages = (message for message, copies in await request.json() for _ in range(copies))
    for listener, message in zip(listeners, messages, strict=True):
        await listener.send_text(message)
    return {}


if __name__ == "__main__":
    port = socket.create_server(("127.0.0.1", 0))
    port.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(port.getsockname()[1], flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([port])
