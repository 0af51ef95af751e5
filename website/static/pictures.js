// A picture always shows whole. Where that makes its text too small, a button gives the full size.

const SMALLEST_LEGIBLE = 0.75;

function offerFullSize(picture) {
  const image = picture.querySelector(":scope > img");
  const button = Object.assign(document.createElement("button"), { className: "aoc-enlarge" });
  const refresh = () => {
    const isLarge = picture.classList.contains("aoc-enlarged");
    const isTooSmall = picture.clientWidth < SMALLEST_LEGIBLE * image.getAttribute("width");
    button.hidden = !image.clientWidth || !(isLarge || isTooSmall);
    button.textContent = isLarge ? "Scroll sideways for the rest, or press to see it whole" : "Enlarge";
  };
  button.onclick = () => (picture.classList.toggle("aoc-enlarged"), refresh());
  picture.after(button);
  new ResizeObserver(refresh).observe(picture);
}

addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll(".aoc-picture:not(.aoc-recorded *)").forEach(offerFullSize);
});
