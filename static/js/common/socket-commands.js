// Sending a gesture over the page's socket, which a browser does in a fraction of a request's time.

/** The server closes a socket that sends it more than 4,096 bytes at once. */
const MOST_BYTES = 4000;
/** The server answers within half a second, if only to say that it heard. */
const SILENCE_MS = 3000;
const waiting = new Map();
let socket = null;

document.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  socket = detail.connection.socket;
  const { data } = detail.message;
  if (!data.startsWith("<i data-ambient data-answer")) return;
  const answer = JSON.parse(new DOMParser().parseFromString(data, "text/html").body.firstChild.dataset.answer);
  waiting.get(answer.id)?.(answer);
});

document.addEventListener("htmx:ws:close", () => {
  socket = null;
  for (const hear of waiting.values()) hear(null);
});

/** Null if nothing was sent. Otherwise it resolves to the response, or to null if none came. */
export function sendOverSocket(command, timeout) {
  const text = JSON.stringify(command);
  if (socket?.readyState !== WebSocket.OPEN || new Blob([text]).size > MOST_BYTES) return null;
  try {
    socket.send(text);
  } catch {
    return null;
  }
  return new Promise((resolve) => {
    let timer = setTimeout(hear, SILENCE_MS, null);
    function hear(answer) {
      clearTimeout(timer);
      if (answer && !answer.status) {
        timer = setTimeout(hear, timeout, null);
        return;
      }
      waiting.delete(command.id);
      resolve(answer && new Response(answer.body, answer));
    }
    waiting.set(command.id, hear);
  });
}
