// Where the script begins: which page an address means, and the events of the whole window.

import { finalPage } from "./bracket.js";
import { html } from "./dom.js";
import {
  followTheStore,
  isSettling,
  notePointer,
  openPage,
  page,
  refreshPage,
  rememberScroll,
} from "./frame.js";
import { gamesPage } from "./games.js";
import { labPage } from "./lab.js";
import { livePage } from "./live.js";
import { playPage } from "./play.js";
import { replayPage } from "./replay.js";
import { currentAddress, report } from "./source.js";
import { standingsPage } from "./standings.js";
import { teamPage } from "./team.js";
import { say } from "./words.js";

/** A control that was clicked, not reached with Tab, leaves the keys to the page. */
let isFocusByPointer = false;

function pageAtAddress() {
  const { pathname, searchParams } = currentAddress();
  const path = pathname.replace(/\/$/, "");
  const [, id, replay] = /^\/games\/(\d{1,15})(\/replay)?$/.exec(path) ?? [];
  if (id)
    return replay ? replayPage(Number(id), searchParams) : livePage(Number(id));
  if (report?.team) return teamPage(report.team);
  if (path === "") return gamesPage(searchParams);
  if (path === "/standings") return standingsPage();
  if (path === "/final") return finalPage(searchParams);
  if (path === "/play" && !report) return playPage();
  if (path === "/lab" && !report) return labPage();
  const title = () => say("page-no-such-page");
  return { title, view: () => [html("h1", {}, title())] };
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const { key, target } = event;
  if (key === "Tab") isFocusByPointer = false;
  const isOnAButton =
    target instanceof Element && target.matches("button, [type=checkbox]");
  const isControlsOwn =
    target instanceof HTMLSelectElement || (key === " " && isOnAButton);
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  const action = page.keys?.[key.length === 1 ? key.toLowerCase() : key];
  if (!action || isShortcut || (isControlsOwn && !isFocusByPointer)) return;
  event.preventDefault();
  if (isFocusByPointer && target instanceof HTMLElement) target.blur();
  action();
}

/** @param {Event} event */
function dropStrayPress(event) {
  const isAKey = event instanceof KeyboardEvent;
  if (isAKey && event.key !== "Enter" && event.key !== " ") return;
  if (!isSettling() && !(isAKey && event.repeat && event.key === "Enter"))
    return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("click", () => notePointer("click"), {
  capture: true,
});
for (const kind of ["click", "keydown"]) {
  document.addEventListener(kind, dropStrayPress, { capture: true });
}
document.addEventListener("keydown", handleKey);
document.addEventListener("pointerdown", ({ button, target }) => {
  // A menu swallows the release.
  notePointer(
    button === 0 && !(target instanceof HTMLSelectElement) ? "down" : "up",
  );
  isFocusByPointer = true;
});
for (const kind of ["pointerup", "pointercancel", "blur"]) {
  window.addEventListener(kind, () => notePointer("up"));
}
for (const kind of ["click", "scrollend"]) {
  document.addEventListener(kind, rememberScroll, { capture: true });
}
history.scrollRestoration = "manual";
openPage(pageAtAddress());
if (report) {
  window.addEventListener("hashchange", () => {
    openPage(pageAtAddress());
    refreshPage();
  });
  refreshPage();
} else {
  followTheStore();
}
