// The team's files in the editor: opening them, their tabs, and making each change a draft.

import { button, html, patch } from "../dom.js";
import { say } from "../words.js";
import { CodeArea } from "./code_area.js";
import { asNamed, chosenFiles, sendFiles } from "./files.js";
import { Refusal, addressOf, ask, messageOf } from "./requests.js";
import { onSaving, save, saveNow, saveWhatWasLeft } from "./saving.js";

/** @import { DraftToSave, EditorChoices, EditorFile, EditorSource, FailingLine, OpenedSource } from "../api.js" */
/** @import { Named } from "./files.js" */

/** Where a starter is to be improved. */
const CHOOSING = /^\s*(def|function|(static )?\w+) [cC]hoose\(/;

/** It has a part that is empty or all dots, or a sign that Windows forbids. */
const NO_FILE_NAME = /(^|\/)\.*(\/|$)|[:*?"<>|]/;

const [head, foot] = [
  document.createElement("div"),
  document.createElement("div"),
];
const area = new CodeArea((text) => {
  draft.files[shown].text = text;
  noteChange();
});

/** @type {DraftToSave} */
let draft = newDraft([], null);
/** The place among its files of the one in the area. */
let shown = 0;
/** @type {EditorSource[]} */
let sources = [];
/** @type {EditorSource | null} */
let newerOfATeammate = null;
/**
 * Files that the editor cannot hold. They stand in for its own until those are edited.
 * @type {Named[] | null}
 */
let tooLarge = null;
/** @type {FailingLine | null} */
let failingLine = null;
let notice = "";
let saving = { words: "", isBad: false };
/** @type {(files: Named[]) => void} */
let runFiles = () => {};

/**
 * @param {EditorFile[]} files
 * @param {DraftToSave["parent"]} parent
 * @returns {DraftToSave}
 */
function newDraft(files, parent) {
  return {
    revision: [Math.floor(Math.random() * Number.MAX_SAFE_INTEGER), 0],
    parent,
    files,
  };
}

function noteChange() {
  draft.revision[1] += 1;
  [tooLarge, notice] = [null, ""];
  save(draft);
  draw();
}

/** What Run and Hand in send. */
export function currentFiles() {
  return tooLarge ?? draft.files.map(asNamed);
}

/** @param {DraftToSave} opened */
function openDraft(opened) {
  [draft, tooLarge, notice, newerOfATeammate] = [opened, null, "", null];
  /** @param {EditorFile} file */
  const choosing = ({ text }) =>
    text.split("\n").findIndex((line) => CHOOSING.test(line));
  const main = draft.files.findIndex((file) => choosing(file) >= 0);
  showFile(Math.max(main, 0));
  if (main >= 0) area.showLine(choosing(draft.files[main]) + 1);
}

/** @param {number} place */
function showFile(place) {
  shown = place;
  const { name, text, is_binary } = draft.files[place] ?? {
    name: "",
    text: "",
    is_binary: false,
  };
  area.open(name, is_binary ? say("page-editor-binary") : text, {
    label: say("page-editor-code-of", { name }),
    isReadOnly: is_binary || name === "",
  });
  markItInTheShownFile();
  draw();
}

/** Its place. -1 if that line is no longer as it was. A folder that holds all the files is not in the line's name. */
function fileOfTheFailingLine() {
  if (!failingLine) return -1;
  const { file, number, text } = failingLine;
  return draft.files.findIndex(
    (own) =>
      `/${own.name}`.endsWith(`/${file}`) &&
      own.text.split(/\r?\n/)[number - 1]?.slice(0, 1000) === text,
  );
}

/**
 * Says whether the editor has that line.
 * @param {FailingLine | null} line
 */
export function markFailingLine(line) {
  failingLine = line;
  markItInTheShownFile();
  draw();
  return fileOfTheFailingLine() >= 0;
}

function markItInTheShownFile() {
  const isHere = fileOfTheFailingLine() === shown;
  area.markLine(failingLine && isHere ? failingLine.number : null);
}

export function showFailingLine(takesTheKeyboard = false) {
  const place = fileOfTheFailingLine();
  if (failingLine && place >= 0) {
    if (place !== shown) showFile(place);
    area.showLine(failingLine.number, takesTheKeyboard);
  }
  if (takesTheKeyboard) area.element.scrollIntoView({ block: "nearest" });
}

/** @param {string} code */
async function openSource(code) {
  try {
    await saveNow();
    /** @type {OpenedSource} */
    const { files, revision } = await ask(`/api/editor/sources/${code}`);
    openDraft(newDraft(files, revision));
  } catch (error) {
    notice = messageOf(error);
    draw();
  }
}

/**
 * Makes them a new draft, if they fit. Gives `false` if they could not be sent.
 * @param {Promise<Named[]> | Named[]} given
 */
export async function openFiles(given) {
  try {
    const files = await given;
    try {
      /** @type {OpenedSource} */
      const opened = await sendFiles(addressOf("/api/editor/sources"), files);
      openDraft(newDraft(opened.files, null));
      noteChange();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [tooLarge, notice] = [
        files,
        say("page-editor-uses-dropped", { why: error.message }),
      ];
    }
  } catch (error) {
    notice = messageOf(error);
    return false;
  } finally {
    draw();
  }
  return true;
}

/**
 * Asks until it gets one that will do. Gives `null` if none is typed.
 * @param {string} usual
 */
function askForAName(usual) {
  let [question, typed] = [say("page-editor-file-name"), usual];
  for (;;) {
    const name = prompt(question, typed)?.trim().replaceAll("\\", "/");
    if (!name || name === usual) return null;
    const isTaken = draft.files.some((file) => file.name === name);
    if (!isTaken && !NO_FILE_NAME.test(name)) return name;
    question = say(
      isTaken ? "page-editor-name-taken" : "page-editor-bad-name",
      { name },
    );
    typed = name;
  }
}

function addFile() {
  const name = askForAName("");
  if (!name) return;
  showFile(draft.files.push({ name, text: "", is_binary: false }) - 1);
  noteChange();
  area.showLine(1, true);
}

function renameFile() {
  const name = askForAName(draft.files[shown].name);
  if (!name) return;
  draft.files[shown].name = name;
  showFile(shown);
  noteChange();
}

/** It goes on in a new draft, so that the old one still has the file. */
function deleteFile() {
  if (
    !confirm(
      say("page-editor-really-delete", { name: draft.files[shown].name }),
    )
  )
    return;
  noteChange();
  draft = newDraft(draft.files.toSpliced(shown, 1), null);
  showFile(0);
  noteChange();
}

function sourceChooser() {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    openSource(target.value);
    target.value = "";
  };
  const options = sources.map(({ code, label }) =>
    html("option", { key: code, value: code }, label),
  );
  return html(
    "select",
    { id: "open", "aria-label": say("page-editor-open"), onchange },
    html("option", { value: "" }, say("page-editor-open")),
    options,
  );
}

function draw() {
  const failing = fileOfTheFailingLine();
  const tabs = draft.files.map(({ name }, place) =>
    button(place === failing ? `⚠ ${name}` : name, () => showFile(place), {
      key: name,
      "aria-current": place === shown && "true",
    }),
  );
  const newer = newerOfATeammate;
  patch(head, [
    html("div", { class: "file-tabs" }, tabs, sourceChooser()),
    newer &&
      html(
        "p",
        { id: "newer", class: "warning" },
        say("page-editor-newer", { label: newer.label }),
        " ",
        button(say("page-editor-open-it"), () => openSource(newer.code)),
      ),
    notice !== "" &&
      html(
        "p",
        { id: "editor-notice", class: "warning", role: "alert" },
        notice,
      ),
  ]);
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => runFiles(chosenFiles(target));
  /** @param {string} sign @param {string} title @param {1 | -1} way */
  const indenter = (sign, title, way) =>
    button(sign, () => area.indent(way), { "aria-label": title, title });
  patch(foot, [
    html(
      "p",
      { class: "controls small" },
      indenter("⇤", say("page-editor-unindent"), -1),
      indenter("⇥", say("page-editor-indent"), 1),
      button(say("page-editor-new-file"), addFile, { id: "new-file" }),
      draft.files.length > 0 &&
        button(say("page-editor-rename"), renameFile, { id: "rename-file" }),
      draft.files.length > 1 &&
        button(say("page-editor-delete"), deleteFile, { id: "delete-file" }),
      html(
        "label",
        { class: "file-button" },
        say("page-editor-open-files"),
        html("input", {
          id: "run-files",
          type: "file",
          multiple: true,
          onchange,
        }),
      ),
      html(
        "span",
        { id: "saving", class: saving.isBad ? "warning" : "quiet" },
        saving.words,
      ),
    ),
    html("p", { class: "quiet small keys" }, say("page-editor-keys")),
  ]);
}

/** @param {EditorChoices} choices */
export function offerSources(choices) {
  sources = choices.sources;
  draw();
}

/**
 * Opens what the student has last worked on.
 * @param {HTMLElement} place
 * @param {() => Promise<EditorChoices>} loadChoices
 * @param {typeof runFiles} onFilesChosen
 */
export async function startEditor(place, loadChoices, onFilesChosen) {
  runFiles = onFilesChosen;
  place.append(head, area.element, foot);
  showFile(0);
  onSaving((words, isBad) => {
    saving = { words, isBad };
    draw();
  });
  const unsaved = await saveWhatWasLeft();
  if (unsaved) return openDraft(unsaved);
  const { first, newer } = await loadChoices();
  if (first) await openSource(first);
  newerOfATeammate = newer;
  draw();
}
