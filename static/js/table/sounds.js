// A few quiet sounds, made with Web Audio, and the button that mutes them.

const STORED_AS = "muted";
const VOLUME = 0.16;
const button = document.getElementById("mute");
/** A stream or a TV has no button, so it is silent unless its address asks for sound. */
const isSilent =
  "preview" in document.body.dataset ||
  ("clean" in document.body.dataset && !new URLSearchParams(location.search).has("sound"));
const heardCalls = new Set();
let audio;

/** Each note is its start and length in seconds, its pitch at both ends, its wave and its loudness. */
const SOUNDS = {
  dice: [0, 0.07, 0.16, 0.22, 0.33].map((at, turn) => [at, 0.03, 1500 - (turn % 3) * 260, 420, "triangle", 0.6]),
  card: [0, 0.06, 0.12].map((at) => [at, 0.025, 2600, 900, "triangle", 0.25]),
  hit: [[0, 0.16, 190, 55, "triangle", 1]],
  blast: [[0, 0.45, 120, 30, "sawtooth", 0.45]],
  turn: [
    [0, 0.35, 587, 587, "sine", 0.55],
    [0.13, 0.55, 880, 880, "sine", 0.55],
  ],
};

const isMuted = () => button.getAttribute("aria-pressed") === "true";

/** A browser lets a page sound only once it has been touched. */
function wake() {
  if (isSilent || isMuted() || audio?.state === "running") return;
  audio ??= new AudioContext();
  audio.resume();
}

export function sound(name, delayMs = 0) {
  if (isSilent || isMuted() || audio?.state !== "running") return;
  for (const [at, length, from, to, type, loudness] of SOUNDS[name]) {
    const start = audio.currentTime + delayMs / 1000 + at;
    const [wave, volume] = [new OscillatorNode(audio, { type }), new GainNode(audio, { gain: 0 })];
    wave.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(VOLUME * loudness, start + 0.004)
      .exponentialRampToValueAtTime(0.001, start + length);
    wave.connect(volume).connect(audio.destination);
    wave.start(start);
    wave.stop(start + length);
  }
}

/** Once for each thing that the seat is awaited for, so not again when an undo brings it back. */
function chimeForCall() {
  const key = document.querySelector("#call > i")?.dataset.key;
  if (key === undefined || heardCalls.has(key)) return;
  heardCalls.add(key);
  if (!("past" in document.body.dataset)) sound("turn", 500);
}

function showStored() {
  try {
    button.setAttribute("aria-pressed", localStorage.getItem(STORED_AS) === "true");
  } catch {
    // Storage is barred, so the choice lasts as long as the page.
  }
}

button.addEventListener("click", () => {
  button.setAttribute("aria-pressed", !isMuted());
  wake();
  try {
    localStorage.setItem(STORED_AS, isMuted());
  } catch {
    // As above.
  }
});
addEventListener("storage", showStored);
for (const gesture of ["click", "keyup", "touchend"]) addEventListener(gesture, () => setTimeout(wake), true);
document.addEventListener("board:updated", chimeForCall);

showStored();
chimeForCall();
if ("clean" in document.body.dataset) wake();
