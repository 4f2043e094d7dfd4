// Talking to the server. Whatever it answers with is HTML for htmx to put in place.

const { place, preview, offlineText } = document.body.dataset;

export const seatHeaders = {
  ...(place && { "X-Seat": place }),
  ...(preview !== undefined && { "X-Preview": "1" }),
};

export function swap(text, target = document.body, how = "none") {
  return htmx.swap({ sourceElement: document.body, target, swap: how, text });
}

export function toast(message, look = "") {
  const line = Object.assign(document.createElement("p"), { className: `toast ${look}`, textContent: message });
  document.getElementById("toasts").replaceChildren(line);
}

export const reportOffline = () => toast(offlineText, "refusal");

export function request(address, body) {
  const headers = { ...seatHeaders, "HX-Request": "true" };
  if (body === undefined) return fetch(address, { headers });
  headers["Content-Type"] = "application/json";
  return fetch(address, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Resolves to the command's result, or to null once the person has been told why not. */
export async function send(command, address = "/ui/gesture") {
  try {
    const response = await request(address, command);
    await swap(await response.text());
    return response.ok ? JSON.parse(response.headers.get("X-Result") ?? "{}") : null;
  } catch {
    reportOffline();
    return null;
  }
}
