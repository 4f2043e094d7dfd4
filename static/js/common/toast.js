// A passing message from the page itself.

export function toast(message, look = "") {
  const line = Object.assign(document.createElement("p"), { className: `toast ${look}`, textContent: message });
  document.getElementById("toasts").replaceChildren(line);
}
