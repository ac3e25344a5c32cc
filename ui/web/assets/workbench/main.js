// Where the script of a team's page begins: the editor, its Run button, and where dropped files go.

import { refresh } from "../class.js";
import { sleep } from "../dom.js";
import { beginToWait } from "./attention.js";
import {
  currentFiles,
  offerSources,
  openFiles,
  startEditor,
} from "./editor.js";
import { droppedFiles } from "./files.js";
import { handIn, handInFromTheBox, uploadBox } from "./handing_in.js";
import { ask, workbench } from "./requests.js";
import { offerRivals, onRunEnded, run, showTheLatestRun } from "./run.js";
import { saveNow } from "./saving.js";

/** @import { EditorChoices } from "../api.js" */
/** @import { Named } from "./files.js" */

const LOOK_AGAIN_MS = 10000;
const RETRY_MS = 2000;

/** @returns {Promise<EditorChoices>} */
async function loadChoices() {
  for (;;) {
    const choices = await ask("/api/editor").catch(() => null);
    if (choices) {
      offerSources(choices);
      offerRivals(choices);
      return choices;
    }
    await sleep(RETRY_MS);
  }
}

async function keepChoicesFresh() {
  if (!document.hidden) await loadChoices();
  setTimeout(keepChoicesFresh, LOOK_AGAIN_MS);
}

/** @param {Promise<Named[]> | Named[]} files */
async function runFiles(files) {
  workbench.scrollIntoView({ block: "nearest" });
  if (await openFiles(files)) run();
}

/**
 * Only what is dropped on the box is handed in.
 * @param {DragEvent} event
 */
function isOverTheBox({ target }) {
  return target instanceof Node && Boolean(uploadBox?.contains(target));
}

/** @param {DragEvent | null} event */
function showWhereItWouldGo(event) {
  uploadBox?.classList.toggle("ready", event !== null && isOverTheBox(event));
  workbench.classList.toggle("ready", event !== null && !isOverTheBox(event));
}

// A file that is dropped anywhere must not be opened in place of the page.
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showWhereItWouldGo(event);
});
document.addEventListener("dragleave", () => showWhereItWouldGo(null));
document.addEventListener("drop", (event) => {
  showWhereItWouldGo(null);
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  (isOverTheBox(event) ? handInFromTheBox : runFiles)(
    droppedFiles(event.dataTransfer),
  );
});

workbench.addEventListener("keydown", (event) => {
  const action = { Enter: run, s: saveNow }[event.key];
  if (!action || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  action();
});

document.getElementById("hand-ins")?.addEventListener("click", ({ target }) => {
  const says = document.getElementById("hand-in-says");
  if (!(target instanceof HTMLButtonElement) || !says) return;
  if (target.dataset.confirm && !confirm(target.dataset.confirm)) return;
  const isStillWaiting = beginToWait();
  handIn(target.formAction, currentFiles(), says).then(() => {
    // To its top, as it grows when the verdict comes.
    if (isStillWaiting() && !says.classList.contains("warning"))
      document.getElementById("newest")?.scrollIntoView();
  });
});

onRunEnded(() => {
  loadChoices();
  return refresh();
});

workbench.addEventListener("input", () =>
  document.getElementById("hand-in-says")?.replaceChildren(),
);

workbench.hidden = false;
await startEditor(
  /** @type {HTMLElement} */ (document.getElementById("editor")),
  loadChoices,
  runFiles,
);
showTheLatestRun();
keepChoicesFresh();
