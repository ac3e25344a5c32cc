// Saving drafts. Each change is kept in this browser at once, and until the site has it on its disk.

import { say } from "../words.js";
import { Refusal, ask, messageOf, workbench } from "./requests.js";

/** @import { DraftToSave } from "../api.js" */

const SAVE_AFTER_MS = 1000;
const TRY_AGAIN_MS = 3000;
/** Only so small a request outlives its page. */
const MOST_KEEPALIVE_LETTERS = 15000;

/** Of the keys under which this browser keeps this student's drafts. */
const KEY = `unsaved ${workbench.dataset.site} ${document.body.dataset.whose} `;

/**
 * Each draft as JSON, by its key, the newest last.
 * @type {Map<string, string>}
 */
const unsaved = new Map();
let isKeptInTheBrowser = true;
let isSaving = false;
let timer = 0;

/** @type {(words: string, isBad: boolean) => void} */
let tell = () => {};

/** @param {typeof tell} listener */
export function onSaving(listener) {
  tell = listener;
}

/** @param {(storage: Storage) => void} use */
function inTheBrowser(use) {
  try {
    use(localStorage);
  } catch {
    isKeptInTheBrowser = false;
  }
}

/** @param {DraftToSave} draft */
export function save(draft) {
  const [key, json] = [KEY + draft.revision[0], JSON.stringify(draft)];
  if (unsaved.size === 0) tell(say("page-editor-saving"), false);
  unsaved.delete(key);
  unsaved.set(key, json);
  inTheBrowser((storage) => storage.setItem(key, json));
  timer ||= setTimeout(saveNow, SAVE_AFTER_MS);
}

export async function saveNow() {
  clearTimeout(timer);
  timer = 0;
  if (isSaving || unsaved.size === 0) return;
  isSaving = true;
  let failure = null;
  for (const [key, body] of [...unsaved]) {
    try {
      const keepalive = body.length < MOST_KEEPALIVE_LETTERS;
      await ask("/api/editor/drafts", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
        keepalive,
      });
      if (unsaved.get(key) === body) unsaved.delete(key);
      inTheBrowser(
        (storage) => storage.getItem(key) === body && storage.removeItem(key),
      );
    } catch (error) {
      failure = error;
    }
  }
  isSaving = false;
  if (failure)
    tell(say("page-editor-not-saved", { why: messageOf(failure) }), true);
  else
    tell(
      say(unsaved.size > 0 ? "page-editor-saving" : "page-editor-saved"),
      false,
    );
  if (unsaved.size > 0 && !(failure instanceof Refusal))
    timer ||= setTimeout(saveNow, failure ? TRY_AGAIN_MS : SAVE_AFTER_MS);
}

/**
 * Sends what an earlier page has left unsaved. Gives one of those that the site still does not take.
 * @returns {Promise<DraftToSave | null>}
 */
export async function saveWhatWasLeft() {
  inTheBrowser((storage) =>
    Object.entries(storage).forEach(
      ([key, json]) => key.startsWith(KEY) && unsaved.set(key, json),
    ),
  );
  await saveNow();
  return JSON.parse([...unsaved.values()].at(-1) ?? "null");
}

document.addEventListener("visibilitychange", saveNow);
window.addEventListener("beforeunload", (event) => {
  if (unsaved.size > 0 && !isKeptInTheBrowser) event.preventDefault();
});
