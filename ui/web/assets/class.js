// A class's pages work without this. It adds dropping files, and keeps a page up to date.

const SOON_MS = 700;
const USUAL_MS = 5000;
const SECOND_PRESS_MS = 1500;
/** The server leaves these out anyway, and they can be larger than an upload may be. */
const CLUTTER =
  /(^|\/)(\.git|\.vs|\.vscode|\.idea|\.venv|venv|__pycache__|__MACOSX|cmake-build-[^/]*)\//;

/** @typedef {[name: string, file: File]} Named */

let isPressed = false;
let timer = 0;
let lastSent = -Infinity;

/** Replaces each part that has changed, but never under a finger. */
async function refresh() {
  clearTimeout(timer);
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
      if (!isPressed && !isAnothers)
        page.querySelectorAll("[data-live]").forEach(replace);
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

/** @param {HTMLFormElement} form */
function takeFiles(form) {
  const bar = /** @type {HTMLProgressElement} */ (
    form.querySelector("progress")
  );
  const says = /** @type {Element} */ (form.querySelector("[role=status]"));
  const { mostBytes, mostFiles, tooLarge, failed, received } = form.dataset;

  /** @param {string | undefined} text */
  function say(text, isBad = false) {
    bar.hidden = true;
    says.textContent = text ?? "";
    says.classList.toggle("warning", isBad);
  }

  /** @param {Named[]} all */
  function send(all) {
    const files = all.filter(([name]) => !CLUTTER.test(name));
    const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
    if (bytes > Number(mostBytes) || files.length > Number(mostFiles))
      return say(tooLarge, true);
    const body = new FormData();
    files.forEach(([name, file]) => body.append("files", file, name));
    // `fetch` does not tell how much has been sent.
    const request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) =>
      (bar.value = loaded / total);
    request.onloadend = () => {
      const version = request.response?.version;
      if (version) say(`${received} v${version}.`);
      else say(request.response?.error ?? failed, true);
      refresh();
    };
    say("");
    bar.hidden = false;
    request.send(body);
  }

  form.classList.add("scripted");
  form.addEventListener("change", ({ target }) => {
    const { files } = /** @type {HTMLInputElement} */ (target);
    if (files?.length)
      send(
        [...files].map((file) => [file.webkitRelativePath || file.name, file]),
      );
    form.reset();
  });
  // A file that is dropped beside the form must not be opened in place of the page.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("ready");
  });
  document.addEventListener("dragleave", () => form.classList.remove("ready"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("ready");
    const items = [...(event.dataTransfer?.items ?? [])].filter(
      ({ kind }) => kind === "file",
    );
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry
        ? filesIn(entry)
        : file
          ? [/** @type {Named} */ ([file.name, file])]
          : [];
    });
    Promise.all(found).then(
      (files) => items.length > 0 && send(files.flat()),
      () => say(failed, true),
    );
  });
}

document.addEventListener("pointerdown", () => (isPressed = true));
for (const kind of ["pointerup", "pointercancel"]) {
  // A touch's click comes a while after its release.
  document.addEventListener(kind, () =>
    setTimeout(() => (isPressed = false), 400),
  );
}
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = form.dataset.confirm;
  const isASecondPress =
    form.method === "post" && event.timeStamp - lastSent < SECOND_PRESS_MS;
  if (isASecondPress || (question && !confirm(question)))
    event.preventDefault();
  else lastSent = event.timeStamp;
});
// A page that Back has brought back must take its next press at once.
window.addEventListener("pageshow", () => (lastSent = -Infinity));
// Going back keeps what was typed into the form that was refused.
document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  if (!document.referrer) return;
  event.preventDefault();
  history.back();
});

try {
  localStorage.setItem("language", document.documentElement.lang);
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // The replays then choose their own.
}
const uploadForm = document.querySelector("form#upload");
if (uploadForm instanceof HTMLFormElement) takeFiles(uploadForm);
if (document.querySelector("[data-live]")) {
  document.addEventListener("visibilitychange", refresh);
  lookAgainLater();
}

export {};
