// Showing the state of the socket. htmx reconnects it, and the server then sends the whole view.

const NO_LONGER_WELCOME = 1008;
/** The server sends a heartbeat every 15 seconds. */
const SILENCE_MS = 40_000;
const line = document.getElementById("line");
let connection = null;
let watchdog;

/** "live", "lost" or "dismissed"; or "past", while moments are asked for one by one. */
export function showConnection(state) {
  document.body.dataset.connection = state;
  document.getElementById("offline").hidden = state !== "lost";
  document.getElementById("dismissed").hidden = state !== "dismissed";
}

/** A dead line doesn't answer a close either, so htmx is told at once. */
function giveUpOnSocket() {
  const socket = connection?.socket;
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  socket.addEventListener("close", (event) => event.stopImmediatePropagation(), { capture: true });
  socket.close();
}

line.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  connection = detail.connection;
  clearTimeout(watchdog);
  watchdog = setTimeout(giveUpOnSocket, SILENCE_MS);
  if (/^<(i data-ambient|hx-partial hx-target="#presence")/.test(detail.message.data)) return;
  document.dispatchEvent(new Event("board:updated"));
  if (document.body.dataset.connection !== "live") showConnection("live");
});

line.addEventListener("htmx:ws:close", ({ detail }) =>
  showConnection(detail.code === NO_LONGER_WELCOME ? "dismissed" : "lost"),
);

addEventListener("offline", giveUpOnSocket);
document.addEventListener("board:out-of-step", giveUpOnSocket);
// htmx closes the socket for good when the page is left, and the back button may restore that page.
addEventListener("pageshow", (event) => event.persisted && location.reload());

/** Only once htmx and these modules are both there, so that no message comes before its listener. */
export function connect() {
  htmx.process(line);
  line.dispatchEvent(new Event("ready"));
}
