// The desk's dialogs: the keys, the guideline, skipping and flagging.

import { keyName } from "../editing/keys.js";
import { byId } from "../elements.js";
import { NO_FLAG } from "./card.js";

export function setUpDialogs(desk, settings) {
  const [skip, flag] = [byId("skip-dialog"), byId("flag-dialog")];
  let loadedVersion = null;

  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => document.activeElement.blur());
    dialog.addEventListener("click", ({ target }) => target.dataset.close === "" && dialog.close());
    dialog.addEventListener("keydown", (event) => {
      if (!dialog.open || event.target.matches("input")) return;
      const choice = [...dialog.querySelectorAll("[data-key]")].find(
        (button) => button.dataset.key === keyName(event),
      );
      if (!choice) return;
      event.preventDefault();
      event.stopPropagation();
      choice.click();
    });
  }

  // Another tab may have taken the desk while a dialog was open.
  const whenJudging = (act) => (event) => desk.state === "judging" && act(event);
  skip.addEventListener(
    "submit",
    whenJudging(({ submitter }) => desk.skip(submitter.value || byId("skip-reason").value)),
  );
  flag.addEventListener(
    "submit",
    whenJudging(({ submitter }) => {
      const { card } = desk;
      const flagged = submitter.value !== "unflag";
      card.flag = flagged ? { flagged, comment: byId("flag-comment").value } : NO_FLAG;
      // Without its flag, an answer needs a verdict, and none may be made up for the judge.
      if (flagged || card.editor.state.genuine !== null) desk.submit();
      else desk.display.drawLabels(desk);
    }),
  );

  return {
    keys: () => byId("keys-dialog").showModal(),

    skip() {
      if (desk.card.answer) return desk.display.say("You have judged this table already.");
      byId("skip-reason").value = "";
      skip.showModal();
    },

    flag() {
      const { flagged, comment } = desk.card.flag;
      byId("flag-comment").value = comment;
      byId("unflag").hidden = !flagged;
      flag.showModal();
    },

    async guideline() {
      byId("guideline-dialog").showModal();
      const version = desk.card?.offer.guideline;
      if (version === loadedVersion) return;
      const url = version ? `${settings.guideline}?version=${version}` : settings.guideline;
      const response = await fetch(url, { redirect: "error" }).catch(() => null);
      if (!response?.ok) {
        byId("guideline").textContent = "The guideline cannot be loaded just now.";
        loadedVersion = null;
        return;
      }
      // The server made this from Markdown, with raw HTML turned off.
      byId("guideline").innerHTML = await response.text();
      loadedVersion = version;
      if (version) localStorage.setItem(desk.display.readKey, version);
      byId("guideline-news").hidden = true;
    },
  };
}
