// Plays what website/recording.py recorded. The viewers' own `panelIn` does the drawing.
// The slider, the caption and the pictures are always set together, from one frame.

// In milliseconds. Play keeps the notebook's pace, unless there are very many frames or few are kept.
const [SHORTEST_FRAME, LONGEST_FRAME] = [25, 250];
const LONGEST_PLAY = 30000;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const clamped = (number, least, most) => Math.max(least, Math.min(most, number));
const written = (number) => number.toLocaleString("en");

function append(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function placeIn(stack) {
  const view = panelIn(append(stack, "div"));
  // Unless it is smoothed, a board that is shrunk loses some of its lines.
  view.image.onload = ({ target: image }) => {
    const isShrunk = image.naturalWidth > image.clientWidth * devicePixelRatio + 1;
    image.style.imageRendering = isShrunk ? "auto" : "";
  };
  return { view, shown: null };
}

// Each recording's script calls this. Until it succeeds, the page shows the stored picture.
window.playRecording = async (recording) => {
  const host = document.currentScript.parentElement;
  const player = new Player(recording, host.querySelector(".aoc-note span"));
  await player.open(0, recording.start);
  if (recording.choices?.menu) addMenu(player, recording.choices);
  else if (recording.choices) addSquares(player, recording.choices);
  host.querySelector(".aoc-picture").replaceWith(player.element);
};

class Player {
  constructor(recording, note) {
    this.recording = recording;
    this.note = note;
    this.element = Object.assign(document.createElement("div"), { className: "aoc-viewer" });
    const row = append(this.element, "div", { className: "aoc-row" });
    this.button = append(row, "button", { className: "aoc-site-play", textContent: "Play" });
    const label = append(row, "label", { className: "aoc-site-slider" });
    append(label, "span", { textContent: recording.slider });
    this.slider = append(label, "input", { type: "range", ariaLabel: recording.slider });
    this.readout = append(label, "span", { className: "aoc-site-readout" });
    // A finger cannot land on one value among hundreds.
    const steps = append(row, "span", { className: "aoc-site-steps" });
    for (const [textContent, ariaLabel, by] of [["−", "Step back", -1], ["+", "Step on", 1]]) {
      append(steps, "button", { textContent, ariaLabel, onclick: () => this.moveTo(this.index + by) });
    }
    this.caption = append(this.element, "div", { className: "aoc-caption" });
    this.columns = append(this.element, "div", { className: "aoc-columns" });
    this.button.onclick = () => (this.timer ? this.pause() : this.play());
    this.slider.oninput = () => this.moveTo(this.nearest(this.slider.valueAsNumber));
    this.slider.onkeydown = (event) => this.onKey(event);
  }

  // Show a track at a value. Says false if another was opened while this one was unzipped.
  async open(number, value) {
    this.pause();
    const opening = (this.opening = unzipped(this.recording.tracks[number]));
    const track = await opening;
    if (opening !== this.opening) return false;
    this.track = track;
    this.values = track.frames.values;
    this.slider.min = this.values[0];
    this.slider.max = this.values.at(-1);
    this.places ??= track.frames.columns.flatMap((count) => {
      const stack = append(this.columns, "div");
      return Array.from({ length: count }, () => placeIn(stack));
    });
    this.note.textContent = this.limits();
    this.show(this.nearest(value));
    return true;
  }

  // What the page lacks, compared with the notebook.
  limits() {
    const positions = this.values.at(-1) - this.values[0] + 1;
    const kept = `, for ${written(this.values.length)} of the slider's ${written(positions)} positions`;
    const leftOut = this.recording.left_out.join(", ");
    const frames = `Recorded frames${this.values.length < positions ? kept : ""}.`;
    return leftOut ? `${frames} These need the notebook: ${leftOut}.` : frames;
  }

  nearest(value) {
    const distances = this.values.map((recorded) => Math.abs(recorded - value));
    return distances.indexOf(Math.min(...distances));
  }

  show(index) {
    this.index = clamped(index, 0, this.values.length - 1);
    const { captions, shown } = this.track.frames;
    const panels = shown.map((numbers) => this.track.panels[numbers[this.index]]);
    const value = this.values[this.index];
    const readout = this.track.frames.readout ? written(value) : "";
    this.slider.value = value;
    this.slider.ariaValueText = readout || panels[0].title;
    this.readout.textContent = readout;
    // A caption never shrinks, or the pictures under it would jump up and down.
    this.caption.style.minHeight = `${this.caption.offsetHeight}px`;
    this.caption.textContent = captions[this.index];
    this.places.forEach((place, order) => {
      if (place.shown !== panels[order]) place.view.show(unpackedPanel(panels[order]));
      place.shown = panels[order];
    });
  }

  moveTo(index) {
    this.pause();
    this.show(index);
  }

  // An arrow goes to the next frame, however many values that skips.
  onKey(event) {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key];
    this.moveTo(this.index + right - down);
  }

  play() {
    this.pause();
    const last = this.values.length - 1;
    if (this.index === last) this.show(0);
    const pace = this.recording.interval;
    const whole = Math.min(LONGEST_PLAY, pace * (this.values[last] - this.values[0]));
    const interval = clamped(whole / last, SHORTEST_FRAME, Math.max(pace, LONGEST_FRAME));
    this.button.textContent = "Pause";
    this.timer = setInterval(() => {
      this.show(this.index + 1);
      if (this.index === last) this.pause();
    }, interval);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.button.textContent = "Play";
  }
}

function addMenu(player, { menu, names, chosen }) {
  const label = append(player.button.parentElement, "label", { textContent: `${menu} ` });
  const select = append(label, "select");
  for (const name of names) append(select, "option", { textContent: name });
  select.selectedIndex = chosen;
  select.onchange = () => player.open(1 + select.selectedIndex, 0);
}

// The first picture is an atlas: a click plays a square. So does Enter, and arrows choose one.
function addSquares(player, { height, width, chosen }) {
  const image = player.places[0].view.image;
  let [row, column] = [Math.floor(chosen / width), chosen % width];

  async function choose(toRow, toColumn, thenPlay) {
    [row, column] = [clamped(toRow, 0, height - 1), clamped(toColumn, 0, width - 1)];
    if ((await player.open(1 + row * width + column, 0)) && thenPlay) player.play();
  }

  image.tabIndex = 0;
  image.classList.add("aoc-site-squares");
  player.caption.ariaLive = "polite";
  const help = "Click a square, or move with the arrow keys and press Enter.";
  append(player.element, "p", { className: "aoc-note", textContent: help });
  image.onclick = (event) => {
    const box = image.getBoundingClientRect();
    const down = (event.clientY - box.top) / box.height;
    const across = (event.clientX - box.left) / box.width;
    choose(Math.floor(down * height), Math.floor(across * width), true);
  };
  image.onkeydown = (event) => {
    const isEnter = event.key === "Enter" || event.key === " ";
    if (!(isEnter || event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = ARROWS[event.key] ?? [0, 0];
    choose(row + down, column + right, isEnter);
  };
}
