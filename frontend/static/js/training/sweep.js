// The sweep's keys: a letter flips a table, Shift enlarges it, and Enter confirms the screen.

import { draw, drawn, tableOf } from "./views.js";

const form = document.getElementById("sweep");
const confirmation = document.getElementById("confirm");
const dialog = document.getElementById("enlarged");

function enlarge(tile) {
  dialog.showModal();
  const view = draw(dialog.querySelector("div"), tableOf(tile), { grows: true });
  dialog.addEventListener("close", () => view.remove(), { once: true });
}

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const boxes = [...form.querySelectorAll("[data-letter]")];
  const box = boxes.find((each) => each.dataset.letter === event.key.toLowerCase());
  const confirms = event.key === "Enter" && !event.target.closest("a, button");
  if (!box && !confirms) return;
  event.preventDefault();
  if (event.repeat) return;
  if (confirms) confirmation.click();
  else if (event.shiftKey) enlarge(box.closest(".tile"));
  else box.click();
});

form.addEventListener("click", (event) => {
  const tile = event.target.closest(".tile");
  if (!tile || !event.shiftKey) return;
  event.preventDefault();
  enlarge(tile);
});

// A key that is pressed twice must not confirm tables that nobody has seen.
drawn.then(() => {
  confirmation.disabled = false;
});
