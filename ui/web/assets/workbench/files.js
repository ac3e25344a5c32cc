// Files from the reader's computer or from the editor, and sending them to the site.

import { Refusal, errorOf, workbench } from "./requests.js";

/** @import { EditorFile } from "../api.js" */

/** The server leaves these out anyway, and they can be larger than an upload may be. */
const CLUTTER =
  /(^|\/)(\.git|\.vs|\.vscode|\.idea|\.venv|venv|__pycache__|__MACOSX|cmake-build-[^/]*)\//;

/** As on the server, what npm has fetched goes only if it does not fit. */
const PACKAGES = /(^|\/)node_modules\//;

/** @typedef {[name: string, file: Blob]} Named */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Named[]>}
 */
async function filesIn(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) {
    const own = /** @type {FileSystemFileEntry} */ (entry);
    return [
      [name, await new Promise((done, failed) => own.file(done, failed))],
    ];
  }
  if (CLUTTER.test(`${name}/`)) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((done, failed) =>
      reader.readEntries(done, failed),
    );
    if (some.length === 0) return files;
    files.push(...(await Promise.all(some.map(filesIn))).flat());
  }
}

/**
 * Call this while the drop's event is being handled.
 * @param {DataTransfer} dropped
 * @returns {Promise<Named[]>}
 */
export async function droppedFiles({ items }) {
  const found = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      if (entry) return filesIn(entry);
      return file ? [/** @type {Named} */ ([file.name, file])] : [];
    });
  return (await Promise.all(found)).flat();
}

/**
 * Empties the chooser, so that the same file can be chosen again.
 * @param {HTMLInputElement} chooser
 * @returns {Named[]}
 */
export function chosenFiles(chooser) {
  const files = [...(chooser.files ?? [])];
  chooser.value = "";
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

/**
 * @param {EditorFile} file
 * @returns {Named}
 */
export function asNamed({ name, text, is_binary }) {
  const content = is_binary
    ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))
    : text;
  return [name, new Blob([content])];
}

/**
 * Gives the site's answer. What it throws has a message for the reader.
 * @param {string} address
 * @param {Named[]} all
 * @param {(share: number) => void} [showProgress]
 */
export async function sendFiles(address, all, showProgress) {
  const { mostBytes, mostFiles, tooLarge, failed } = workbench.dataset;
  /** @param {Named[]} files */
  const fits = (files) =>
    files.length <= Number(mostFiles) &&
    files.reduce((sum, [, file]) => sum + file.size, 0) <= Number(mostBytes);
  const wanted = all.filter(([name]) => !CLUTTER.test(name));
  const files = [wanted, wanted.filter(([name]) => !PACKAGES.test(name))].find(
    fits,
  );
  if (!files) throw new Refusal(tooLarge);
  const body = new FormData();
  files.forEach(([name, file]) => body.append("files", file, name));
  // `fetch` does not tell how much has been sent.
  const request = new XMLHttpRequest();
  request.open("POST", address);
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) =>
    showProgress?.(loaded / total);
  await new Promise((ended) => {
    request.onloadend = ended;
    request.send(body);
  });
  if (request.status === 200) return request.response;
  throw request.response
    ? errorOf(request.status, request.response)
    : new Error(failed);
}
