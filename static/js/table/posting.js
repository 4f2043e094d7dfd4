// Copying a turn, a round or a picture for a forum.

import { copy } from "../common/clipboard.js";
import { submittedFields } from "../common/forms.js";
import { reportOffline, request, swap, toast } from "../common/server.js";

const FORMAT = "cornerwise-post-format";
const form = document.getElementById("posting");
const posted = document.getElementById("posted");

async function ask(wanted) {
  const response = await request("/api/posts", wanted).catch(reportOffline);
  if (response?.ok) return response.json();
  if (response) await swap(await response.text());
  return null;
}

async function copyPart(parts, index) {
  const field = posted.querySelector("textarea");
  field.value = parts[index];
  for (const [place, button] of posted.querySelectorAll(".parts button").entries())
    button.ariaPressed = place === index;
  if (await copy(field)) toast(form.dataset.done);
}

/** A post that is too long for one message has a button for each. */
function showParts(parts) {
  const row = posted.querySelector(".parts");
  row.hidden = parts.length < 2;
  const buttons = parts.map((_, index) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "chip" });
    button.textContent = `${index + 1} / ${parts.length}`;
    button.addEventListener("click", () => copyPart(parts, index));
    return button;
  });
  row.replaceChildren(row.firstElementChild, ...buttons);
}

if (form) {
  form.elements.format.value = localStorage.getItem(FORMAT) ?? "bbcode";
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const wanted = Object.fromEntries(submittedFields(event));
    localStorage.setItem(FORMAT, wanted.format);
    const post = await ask(wanted);
    posted.hidden = !post;
    if (!post) return;
    showParts(post.parts);
    // A post whose picture the GM has withdrawn comes without one.
    posted.querySelector("a").hidden = !post.picture;
    posted.querySelector("a").href = post.picture;
    if (post.picture) posted.querySelector("img").src = new URL(post.picture).pathname;
    posted.querySelector("[data-if-local]").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    await copyPart(post.parts, 0);
  });
}
