// A sheet for paper. Its type shrinks until all of it fits on one page.

const LEAST_POINTS = 2;
const paper = document.querySelector(".paper");

function fitToPage() {
  for (let points = 10.5; points >= LEAST_POINTS; points *= 0.95) {
    paper.style.fontSize = `${points}pt`;
    if (paper.firstElementChild.offsetHeight <= paper.clientHeight) return;
  }
}

fitToPage();
document.fonts.ready.then(fitToPage);
addEventListener("beforeprint", fitToPage);
document.getElementById("print").addEventListener("click", () => print());
