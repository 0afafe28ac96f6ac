// What is not yet saved, and what the judge can do about it.

import { byId } from "../elements.js";

function warningOf(trouble, refused, unsaved) {
  const kept = unsaved ? " Your answers are kept in this browser, and sent by themselves." : "";
  if (trouble?.status === 401) return { text: `You are signed out.${kept}`, signIn: true };
  if (trouble?.status === 403 || trouble?.status === 404) {
    return { text: `${trouble.message}${kept}`, signIn: true };
  }
  if (trouble?.status) return { text: `The server has a problem: ${trouble.message}${kept}` };
  if (trouble) return { text: `${trouble.message}${kept}` };
  if (refused.length) return { text: `An answer was refused: ${refused[0].refusal}`, drop: true };
  return null;
}

export function drawSaving({ outbox, deck }) {
  const { entries } = outbox;
  const refused = entries.filter((entry) => entry.refusal);
  const warning = warningOf(outbox.trouble ?? deck.trouble, refused, entries.length);

  const saving = byId("saving");
  saving.dataset.unsaved = entries.length;
  saving.classList.toggle("stuck", Boolean(warning && entries.length));
  saving.textContent = entries.length ? `${entries.length} not yet saved` : "All saved";

  byId("warning").hidden = !warning;
  byId("warning-text").textContent = warning?.text ?? "";
  byId("sign-in").hidden = !warning?.signIn;
  byId("drop-refused").hidden = !warning?.drop;
}
