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

/**
 * For a fragment of which only the latest matters. Asking resolves to its HTML, which is empty for no address; or to
 * null if it failed, or has been asked for again meanwhile.
 */
export function latestFragment() {
  let latest = 0;
  const htmlAt = async (address) => {
    const response = await request(address).catch(() => null);
    return response?.ok ? (await response.text()).trim() : null;
  };
  return async (address) => {
    const ticket = ++latest;
    const html = address ? await htmlAt(address) : "";
    return ticket === latest ? html : null;
  };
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
