// Long lists to choose from: searching one, and fetching a sheet's Advancement list only while it is open.

const plain = (text) => text.toLowerCase().replaceAll("ё", "е");
/** By the id of the search field, whose text an update would wipe. */
const queries = new Map();

function filter(field) {
  const words = plain(field.value).split(/\s+/);
  const list = field.closest(".choosing");
  const rows = [...list.querySelectorAll(".offers > li")];
  const matches = (row) => words.every((word) => plain(row.firstElementChild.textContent).includes(word));
  for (const row of rows) row.hidden = !matches(row);
  list.classList.toggle("no-rows", rows.length > 0 && !rows.some(matches));
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-filter]")) return;
  queries.set(target.id, target.value);
  filter(target);
});

document.addEventListener("htmx:after:swap", () => {
  for (const [id, query] of queries) {
    const field = document.getElementById(id);
    if (!field) queries.delete(id);
    else if (field.value !== query) field.value = query;
    if (field) filter(field);
  }
});

export function sheetAddress(character) {
  return `/ui/sheet?of=${character}${document.querySelector("#advancement[open]") ? "&offers=true" : ""}`;
}

export function onAdvancementOpened(listener) {
  document.addEventListener("toggle", ({ target }) => target.matches("#advancement[open]") && listener(), true);
}
