// What each key and button of the desk does, apart from editing roles.

const ZOOM = 1.2;

export const DESK_KEYS = {
  Enter: "submit",
  x: "layout",
  y: "genuine",
  s: "skip",
  f: "flag",
  b: "back",
  Backspace: "back",
  p: "page",
  v: "plain",
  Escape: "styled",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  PageDown: "pageDown",
  PageUp: "pageUp",
  Home: "top",
  End: "bottom",
  ",": "pageLeft",
  ".": "pageRight",
  g: "guideline",
  "?": "keys",
};

/** A key that is held down must not answer for tables that nobody has seen. */
export const REPEATABLE = new Set(["zoomIn", "zoomOut", "pageDown", "pageUp"]);

/** The commands that make sense in the desk's present state. */
export function commandsOf(desk, dialogs) {
  const always = { keys: dialogs.keys, guideline: dialogs.guideline };
  const back = () => desk.goBack();
  if (desk.state === "empty") return { ...always, back };
  if (desk.state !== "judging" && desk.state !== "feedback") return always;

  const { card } = desk;
  const { view } = card;
  const scroll = (screens) => () =>
    desk.pageView
      ? desk.pageView.scrollBy(screens)
      : view.element.scrollBy(0, screens * view.element.clientHeight);
  const scrollAcross = (screens) => () =>
    view.element.scrollBy(screens * view.element.clientWidth, 0);
  const looking = {
    ...always,
    page: () => desk.showPage(),
    plain: () => desk.showPlain(desk.pageView ? true : undefined),
    styled: () => desk.showPlain(false),
    zoomIn: () => view.zoomBy(ZOOM),
    zoomOut: () => view.zoomBy(1 / ZOOM),
    pageDown: scroll(0.85),
    pageUp: scroll(-0.85),
    pageLeft: scrollAcross(-0.7),
    pageRight: scrollAcross(0.7),
    top: scroll(-1e5),
    bottom: scroll(1e5),
  };
  if (desk.state === "feedback")
    return { ...looking, submit: () => desk.feedback && desk.advance() };

  return {
    ...looking,
    back,
    skip: dialogs.skip,
    flag: dialogs.flag,
    submit: () => desk.submit(),
    layout() {
      if (desk.task === "cells") return desk.display.say("This project asks only for cells.");
      card.setGenuine(false);
      desk.submit();
    },
    genuine() {
      card.setGenuine(true);
      if (desk.task === "tables") desk.submit();
    },
  };
}
