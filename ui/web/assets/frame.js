// The frame around the open page, and keeping that page up to date.

import { html, patch, sleep } from "./dom.js";
import { navigationBar } from "./navigation.js";
import { classNavigation, fetchJson, refreshSite, site } from "./source.js";
import { language, say } from "./words.js";

/** @import { Children } from "./dom.js" */
/**
 * @typedef {object} Page
 * @property {() => string} title
 * @property {() => Children} view
 * @property {(isOtherStore: boolean) => Promise<void>} [refresh] loads its data again
 * @property {Record<string, (() => void) | undefined>} [keys]
 * @property {() => void} [leave]
 */

/** Each question is a short request, as a browser allows only six open ones for all its windows. */
const PULSE_MS = 250;
/** A touch's click can come this long after the finger has left. */
const LATEST_CLICK_MS = 400;
/** The second half of a double tap comes within this. */
const SETTLING_MS = 500;

/** @type {Page} */
export let page;
export let hasLoaded = false;
export let isOffline = false;
let isRefreshing = false;
let isStale = false;
let isOtherStore = true;
let failures = 0;
/** From a press until its click, news must not move what is under it. */
let isPressed = false;
let endOfPress = 0;
let endOfSettling = 0;

export function draw() {
  const focused = document.activeElement;
  document.documentElement.lang = language;
  document.title = `${page.title()} · ${classNavigation?.title ?? "Battleship"}`;
  const warning =
    isOffline &&
    html(
      "p",
      { class: "warning floating", role: "alert" },
      say("page-offline"),
    );
  patch(document.body, [
    navigationBar(draw),
    html("main", {}, ...page.view()),
    warning,
  ]);
  // A game that ends moves to another list, and takes the keyboard with it.
  if (focused?.id && focused !== document.activeElement) {
    document.getElementById(focused.id)?.focus({ preventScroll: true });
  }
}

/** @param {Page} next */
export function openPage(next) {
  page?.leave?.();
  page = next;
  hasLoaded = false;
  draw();
}

/** @param {"down" | "up" | "click"} event */
export function notePointer(event) {
  clearTimeout(endOfPress);
  if (event === "down") {
    isPressed = true;
  } else if (isPressed) {
    const release = () => {
      isPressed = false;
      draw();
    };
    endOfPress = setTimeout(release, event === "up" ? LATEST_CLICK_MS : 0);
  }
}

/** For a screen that has just replaced another: a press that was meant for that one does nothing. */
export function letTheScreenSettle() {
  clearTimeout(endOfSettling);
  document.body.dataset.settling = "";
  endOfSettling = setTimeout(
    () => delete document.body.dataset.settling,
    SETTLING_MS,
  );
}

export function isSettling() {
  return "settling" in document.body.dataset;
}

/** The window, and each table that scrolls by itself. */
function scrollers() {
  return [document.documentElement, ...document.querySelectorAll(".scrolls")];
}

/** The browser cannot restore it by itself, as a page is empty until its data has come. */
export function rememberScroll() {
  const scrolls = scrollers().map(({ scrollLeft, scrollTop }) => [
    scrollLeft,
    scrollTop,
  ]);
  if (hasLoaded && String(history.state?.scrolls) !== String(scrolls))
    history.replaceState({ scrolls }, "");
}

function restoreScroll() {
  scrollers().forEach((scroller, index) => {
    const [left, top] = history.state?.scrolls?.[index] ?? [0, 0];
    scroller.scrollTo(left, top);
  });
}

/**
 * Leaving a page cuts off its requests, so a quick failure or two mean nothing.
 * @param {unknown} error
 */
function noteFailure(error) {
  failures += 1;
  isOffline ||=
    failures > 2 ||
    (error instanceof DOMException && error.name === "TimeoutError");
  draw();
}

/** One request at a time, and one more if something changed meanwhile. After a failure, the next pulse tries again. */
export async function refreshPage() {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (isStale) {
    const refreshed = page;
    const isFromScratch = isOtherStore;
    isStale = false;
    isOtherStore = false;
    try {
      if (isFromScratch) await refreshSite();
      await refreshed.refresh?.(isFromScratch);
    } catch (error) {
      isStale = true;
      isOtherStore ||= isFromScratch;
      noteFailure(error);
      break;
    }
    const isFirstDraw = !hasLoaded && refreshed === page;
    isOffline = false;
    failures = 0;
    hasLoaded ||= isFirstDraw;
    if (!isPressed || isFirstDraw) draw();
    if (isFirstDraw) restoreScroll();
  }
  isRefreshing = false;
}

export async function followTheStore() {
  let store = "";
  let sequence = 0;
  // A class shows only games that are over.
  while (!(site.is_a_class && hasLoaded)) {
    try {
      if (!document.hidden || !hasLoaded) {
        const [id, latest, isInUse] = (await fetchJson("/api/pulse")) ?? [
          "",
          0,
        ];
        const latestStore = `${id} ${isInUse}`;
        isOtherStore ||= latestStore !== store;
        if (isOtherStore || isStale || latest !== sequence) refreshPage();
        store = latestStore;
        sequence = latest;
      }
    } catch (error) {
      isOtherStore = true;
      noteFailure(error);
    }
    await sleep(PULSE_MS);
  }
}
