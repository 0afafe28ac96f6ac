// The line above the table, and the buttons: what Enter would say, or how a test went.

import { byId } from "../elements.js";

const nameOf = (genuine) => (genuine === false ? "layout" : "genuine");

function feedbackLine({ right, gold, wrong_slots: wrong }) {
  if (right) return ["good", `Right: it is ${nameOf(gold.genuine)}.`];
  if (!wrong.length) return ["bad", `Not quite: this table is ${nameOf(gold.genuine)}.`];
  const cells = wrong.length === 1 ? "cell differs" : "cells differ";
  return ["bad", `Not quite: ${wrong.length} ${cells}. These are the expected roles.`];
}

function proposalLine({ genuine, genuine_probability: chance, doubtful }) {
  const sure = chance === null ? null : genuine === false ? 1 - chance : chance;
  const percent = sure === null ? "" : ` (${Math.min(Math.round(100 * sure), 99)}%)`;
  const doubts = genuine !== false && doubtful.length ? " Doubtful cells are dashed." : "";
  const tone = (sure ?? 1) < 0.8 || doubts ? "warn" : "info";
  return [tone, `The model says ${nameOf(genuine)}${percent}.${doubts}`];
}

function lineOf({ state, card, feedback }) {
  if (state === "feedback") return feedback ? feedbackLine(feedback) : ["", "Checking…"];
  if (state !== "judging") return ["", ""];
  const { answer, flag, offer } = card;
  if (flag.flagged) return ["warn", `You flagged this table: ${flag.comment}`];
  if (answer?.flagged) return ["warn", "Judge the table, and its flag is taken back."];
  if (card.skipped) return ["info", "You skipped this table. Judge it after all, or go on."];
  if (answer) return ["info", `You said ${nameOf(answer.genuine)}. Change it, or go on.`];
  if (offer.proposal) return proposalLine(offer.proposal);
  if (!card.view.grid.cells.some((cell) => cell.text)) return ["", "This table holds no text."];
  return ["", offer.round.assisted ? "The model has no answer for this table yet." : ""];
}

export function drawVerdict(desk) {
  const [tone, textContent] = lineOf(desk);
  Object.assign(byId("verdict"), { className: `badge ${tone}`, textContent });

  const judging = desk.state === "judging";
  const skipped = judging && desk.card.skipped;
  const layout = judging && !skipped && desk.card.editor.state.genuine === false;
  const passing = skipped || desk.state === "feedback";
  byId("submit-text").textContent = passing ? "Next" : layout ? "Layout" : "Genuine";
  byId("genuine").hidden = !layout && !skipped;
  byId("layout").hidden = layout || desk.task === "cells";
}
