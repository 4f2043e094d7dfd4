// Searching the list of figures.

const plain = (text) => text.toLowerCase().replaceAll("ё", "е");
const buttons = () => [...document.querySelectorAll("#figure-list button")];

document.addEventListener("input", ({ target }) => {
  if (target.id !== "figure-search") return;
  const typed = plain(target.value).split(/[\s,]+/);
  for (const button of buttons()) {
    const words = plain(button.dataset.words).split(" ");
    button.hidden = !typed.every((start) => words.some((word) => word.startsWith(start)));
  }
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target.id !== "figure-search" || key !== "Enter" || !target.value.trim()) return;
  // Or the key would go on to press the button that opened the list.
  event.preventDefault();
  const first = buttons().find((button) => !button.hidden);
  first?.click();
});

document.addEventListener("click", ({ target }) => {
  target.closest("#figure-picker [hx-post]")?.closest("dialog").close();
});
