// Handing in: the editor's buttons, and the box for files.

import { refresh } from "../class.js";
import { say } from "../words.js";
import { chosenFiles, sendFiles } from "./files.js";
import { messageOf } from "./requests.js";

/** @import { Named } from "./files.js" */

export const uploadBox = /** @type {HTMLFormElement | null} */ (
  document.getElementById("upload")
);

/**
 * @param {string} address
 * @param {Promise<Named[]> | Named[]} files
 * @param {Element} says gets what has come of it
 * @param {HTMLProgressElement | null} [bar]
 */
export async function handIn(address, files, says, bar) {
  says.textContent = "";
  says.classList.remove("warning");
  bar?.removeAttribute("hidden");
  // The browser then asks before it leaves the page, which would lose the upload.
  const askFirst = (/** @type {Event} */ event) => event.preventDefault();
  addEventListener("beforeunload", askFirst);
  try {
    const { version } = await sendFiles(address, await files, (share) =>
      bar?.setAttribute("value", String(share)),
    );
    says.textContent = say("page-editor-received", { version });
  } catch (error) {
    says.textContent = messageOf(error);
    says.classList.add("warning");
  }
  removeEventListener("beforeunload", askFirst);
  bar?.setAttribute("hidden", "");
  await refresh();
}

/** @param {Promise<Named[]> | Named[]} files */
export function handInFromTheBox(files) {
  const says = uploadBox?.querySelector("[role=status]");
  if (uploadBox && says)
    handIn(uploadBox.action, files, says, uploadBox.querySelector("progress"));
}

uploadBox?.classList.add("scripted");
uploadBox?.addEventListener("change", ({ target }) => {
  const files = chosenFiles(/** @type {HTMLInputElement} */ (target));
  if (files.length > 0) handInFromTheBox(files);
});
