// Draws the outputs that in_browser/checking.py gives. All words go in as text, never as markup.

const SIGNS = { right: "✓", wrong: "✗", unanswered: "○", unjudged: "?" };

function addOutput(parent, { text, error, note, lack, picture, verdict }) {
  if (text) append(parent, "pre", { className: "aoc-printed", textContent: text, tabIndex: 0 });
  if (error) append(parent, "pre", { className: "aoc-failure", textContent: error });
  if (lack) append(parent, "p", { className: "aoc-failure", textContent: lack });
  if (note) append(parent, "p", { className: "aoc-note", textContent: note });
  if (picture) addPicture(parent, picture);
  if (verdict) addVerdict(parent, verdict);
}

function addPicture(parent, { caption, columns }) {
  if (caption) append(parent, "p", { textContent: caption });
  const row = append(parent, "div", { className: "aoc-panels" });
  const key = new Map(); // one legend serves all the boards
  for (const column of columns) {
    const stack = append(row, "div");
    for (const { legend = [], ...panel } of column) {
      const view = panelIn(stack);
      view.show(unpackedPanel(panel));
      view.el.querySelector(".aoc-axes").ariaHidden = true; // or each tick would be read out
      for (const [name, colour] of legend) key.set(name, colour);
    }
  }
  const legend = append(parent, "div", { className: "aoc-legend" });
  for (const [name, colour] of key) {
    const entry = append(legend, "span");
    append(entry, "i").style.background = colour;
    entry.append(name);
  }
}

function addVerdict(parent, { status, heading, message, detail, picture, note }) {
  const box = append(parent, "div", { className: `aoc-verdict aoc-${status}` });
  const sentence = append(box, "p", { className: "aoc-sentence" });
  append(sentence, "b", { textContent: `${SIGNS[status]} ${heading}` });
  sentence.append(` ${message}`);
  addOutput(box, { picture, note });
  if (detail) append(box, "pre", { className: "aoc-detail", textContent: detail });
}
