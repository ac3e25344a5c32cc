// A class's pages work without this. It keeps a page up to date.

import { preference, sleep } from "./dom.js";
import "./forms.js";
import { switchTheme } from "./theme.js";

const SOON_MS = 700;
const USUAL_MS = 5000;
/** A touch's click comes a while after its release. */
const AFTER_A_PRESS_MS = 400;
let isPressed = false;
let release = 0;
/** How many refreshes have begun, and which of them the page shows. */
let [begun, latestShown] = [0, 0];
let timer = 0;
/**
 * The form in which something was last chosen or typed.
 * @type {Element | null}
 */
let editedForm = null;

/** Replaces each part that has changed, but never under a finger. */
export async function refresh() {
  clearTimeout(timer);
  const own = ++begun;
  try {
    if (!document.hidden) {
      const response = await fetch(location.href);
      if (response.status === 401) location.reload();
      const page = new DOMParser().parseFromString(
        await response.text(),
        "text/html",
      );
      // Another link has been opened in this browser, and its pages must not seep into this tab.
      const isAnothers =
        response.ok && page.body.dataset.whose !== document.body.dataset.whose;
      document
        .getElementById("anothers")
        ?.toggleAttribute("hidden", !isAnothers);
      while (isPressed) await sleep(AFTER_A_PRESS_MS / 8);
      if (!isAnothers && own > latestShown) {
        latestShown = own;
        page.querySelectorAll("[data-live]").forEach(replace);
      }
    }
  } catch {
    // The site may be restarting, and the next look will tell.
  }
  lookAgainLater();
}

function lookAgainLater() {
  clearTimeout(timer);
  timer = setTimeout(
    refresh,
    document.querySelector("[data-soon]") ? SOON_MS : USUAL_MS,
  );
}

/** @param {Element} fresh */
function replace(fresh) {
  const shown = document.getElementById(fresh.id);
  if (!shown) return;
  shown.toggleAttribute("data-soon", fresh.hasAttribute("data-soon"));
  // A choice that is about to be sent must not change under the reader's hand.
  const isBeingEdited = editedForm?.contains(document.activeElement);
  if (isBeingEdited && shown.contains(editedForm)) return;
  // What the reader has opened stays open.
  const opened = [...shown.querySelectorAll("details")].map(({ open }) => open);
  fresh
    .querySelectorAll("details")
    .forEach(
      (details, place) => (details.open = opened[place] ?? details.open),
    );
  if (shown.isEqualNode(fresh)) return;
  const focused = document.activeElement?.id ?? "";
  shown.replaceChildren(...fresh.childNodes);
  if (focused !== document.activeElement?.id)
    document.getElementById(focused)?.focus({ preventScroll: true });
}

document.addEventListener("input", ({ target }) => {
  editedForm = /** @type {Element} */ (target).closest("form");
});
document.addEventListener("pointerdown", () => {
  clearTimeout(release);
  isPressed = true;
});
// A menu may take the release for itself.
for (const kind of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(kind, () => {
    clearTimeout(release);
    release = setTimeout(() => (isPressed = false), AFTER_A_PRESS_MS);
  });
}
// Going back keeps what was typed into the form that was refused.
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  if (!document.referrer) return;
  event.preventDefault();
  history.back();
});

// The pages that a script draws go by this.
preference("language", document.documentElement.lang);
const themeButton = document.getElementById("theme");
themeButton?.addEventListener("click", switchTheme);
themeButton?.removeAttribute("hidden");
if (document.querySelector("[data-live]")) {
  document.addEventListener("visibilitychange", refresh);
  window.addEventListener("popstate", refresh);
  lookAgainLater();
}
