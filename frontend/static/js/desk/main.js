// Starts the desk, and leads keys, clicks and the tab's comings and goings to it.

import { call } from "../api.js";
import { isTaken, keyName, pressKey } from "../editing/keys.js";
import { byId } from "../elements.js";
import { commandsOf, DESK_KEYS, REPEATABLE } from "./commands.js";
import { Desk } from "./desk.js";
import { setUpDialogs } from "./dialogs.js";
import { Display } from "./display.js";
import { Outbox } from "./outbox.js";

const settings = JSON.parse(byId("settings").textContent);
const outbox = new Outbox(settings.api, settings.storage);
const display = new Display(settings, (type) => desk.card?.editor.setType(type));
const desk = new Desk(settings, outbox, display);
const dialogs = setUpDialogs(desk, settings);

// Only one tab works at a time, so that two never show the same table.
const tabs = new BroadcastChannel(settings.storage);
tabs.addEventListener("message", () => desk.sleep());

function takeOver() {
  tabs.postMessage("taken");
  desk.wake();
}

function edit(name) {
  if (desk.state !== "judging" || desk.task === "tables") return false;
  if (!pressKey(desk.card.editor, name)) return false;
  desk.showPage(false);
  return true;
}

addEventListener("keydown", (event) => {
  if (desk.state === "asleep") {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) takeOver();
    return;
  }
  desk.deck.renew();
  if (isTaken(event)) return;
  const name = keyName(event, desk.card?.view.rightToLeft);
  const command = DESK_KEYS[name];
  const run = commandsOf(desk, dialogs)[command];
  if (run && (!event.repeat || REPEATABLE.has(command))) run();
  if (run || edit(name)) event.preventDefault();
});

addEventListener("click", (event) => {
  if (desk.state === "asleep") return takeOver();
  desk.deck.renew();
  const button = event.target.closest("[data-command], [data-press]");
  if (!button) return;
  // After a click, Enter should submit, not press the button again.
  if (event.detail) button.blur();
  const { command, press } = button.dataset;
  if (press) edit(press);
  else commandsOf(desk, dialogs)[command]?.();
});

byId("drop-refused").addEventListener("click", () => outbox.dropRefused());

document.addEventListener("visibilitychange", () => {
  desk.card?.runClock(desk.state === "judging" && !document.hidden);
});

addEventListener("online", () => desk.state !== "asleep" && desk.deck.fill());

addEventListener("beforeunload", (event) => {
  if (outbox.trouble && outbox.waiting.length) event.preventDefault();
});

addEventListener("pagehide", () => {
  if (desk.state === "asleep") return;
  outbox.send();
  const keep = outbox.entries.map((entry) => entry.body.assignment);
  call(`${settings.api}queue/leave/`, { keep }).catch(() => {});
  desk.sleep();
});

addEventListener("pageshow", ({ persisted }) => persisted && takeOver());

takeOver();
