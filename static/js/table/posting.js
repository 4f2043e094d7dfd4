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

if (form) {
  form.elements.format.value = localStorage.getItem(FORMAT) ?? "bbcode";
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const wanted = Object.fromEntries(submittedFields(event));
    localStorage.setItem(FORMAT, wanted.format);
    const post = await ask(wanted);
    posted.hidden = !post;
    if (!post) return;
    const field = posted.querySelector("textarea");
    field.value = post.text;
    // A post whose picture the GM has withdrawn comes without one.
    posted.querySelector("a").hidden = !post.picture;
    posted.querySelector("a").href = post.picture;
    if (post.picture) posted.querySelector("img").src = new URL(post.picture).pathname;
    posted.querySelector("[data-if-local]").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    if (await copy(field)) toast(form.dataset.done);
  });
}
