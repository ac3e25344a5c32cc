// Where the script begins: which page an address means, and the events of the whole window.

import { finalPage } from "./bracket.js";
import { html, preference } from "./dom.js";
import {
  followTheStore,
  hasLoaded,
  notePointer,
  openPage,
  page,
  refreshPage,
} from "./frame.js";
import { gamesPage } from "./games.js";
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
  const title = () => say("page-no-such-page");
  return { title, view: () => [html("h1", {}, title())] };
}

/** The browser cannot restore it by itself, as a page is empty until its data has come. */
function rememberScroll() {
  if (hasLoaded && history.state?.scroll !== scrollY)
    history.replaceState({ scroll: scrollY }, "");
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
  const action = page.keys?.[key];
  if (!action || isShortcut || (isControlsOwn && !isFocusByPointer)) return;
  event.preventDefault();
  if (isFocusByPointer && target instanceof HTMLElement) target.blur();
  action();
}

document.addEventListener("keydown", handleKey);
document.addEventListener("pointerdown", ({ button, target }) => {
  // A menu swallows the release.
  notePointer(button === 0 && !(target instanceof HTMLSelectElement));
  isFocusByPointer = true;
});
for (const kind of ["pointerup", "pointercancel", "blur"]) {
  window.addEventListener(kind, () => notePointer(false));
}
for (const kind of ["click", "scrollend"]) {
  document.addEventListener(kind, rememberScroll, { capture: true });
}
history.scrollRestoration = "manual";
document.documentElement.dataset.theme = preference("theme") ?? "";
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
