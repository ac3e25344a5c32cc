// Keeps what has been typed into a form and not saved, so that it outlives Back, a reload, and the saving of another form.

import { html, patch, preference } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/** @typedef {Record<string, {saved: string, typed: string}>} Edits by each field's key */

/** The browser itself restores the others. */
const KEPT_FORMS = "form[method=post][autocomplete=off]:not([data-live] *)";
const FIELDS = "textarea, select, input:not([type=hidden], [type=file])";

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & {type: "checkbox"}}
 */
const isABox = (field) => field.type === "checkbox";
/** @param {Field} field */
const keyOf = (field) => field.name + (isABox(field) ? ` ${field.value}` : "");
/** @param {Field} field */
const valueOf = (field) => (isABox(field) ? `${field.checked}` : field.value);

/**
 * @param {HTMLFormElement} form
 * @param {Edits} [edits] to keep from now on
 * @returns {Edits}
 */
function keptEdits(form, edits) {
  // All milestones' forms have one address.
  const name = `unsaved ${form.action} ${new FormData(form).get("was")}`;
  return JSON.parse(
    preference(name, JSON.stringify(edits), "sessionStorage") ?? "{}",
  );
}

/** @param {HTMLFormElement} form */
export function forgetEdits(form) {
  if (!form.matches(KEPT_FORMS)) return;
  keptEdits(form, {});
  form.querySelector(".unsaved")?.remove();
}

/**
 * @param {HTMLFormElement} form
 * @param {string[]} overtaken what was typed over values that have changed since
 */
function sayThatItIsUnsaved(form, overtaken) {
  const words = document.body.dataset;
  const note = document.createElement("div");
  note.className = "unsaved warning";
  patch(note, [
    `${overtaken.length > 0 ? words.overtaken : words.unsaved} `,
    overtaken.map((typed) => html("pre", {}, typed)),
    html("button", { type: "reset" }, words.discard),
  ]);
  form.append(note);
  form.closest("details")?.setAttribute("open", "");
}

/**
 * @param {HTMLFormElement} form
 * @param {Map<Field, string>} saved each field's value as the page came
 */
function restoreEdits(form, saved) {
  const edits = keptEdits(form);
  /** @type {string[]} */
  const overtaken = [];
  let isUnsaved = false;
  for (const [field, value] of saved) {
    const edit = edits[keyOf(field)];
    if (!edit) continue;
    const isOvertaken = edit.saved !== value;
    const isAnOldChoice = isOvertaken && field instanceof HTMLSelectElement;
    if (edit.typed === value || isAnOldChoice) {
      delete edits[keyOf(field)];
      continue;
    }
    isUnsaved = true;
    // Back in its field, it would overwrite a value that nobody has seen.
    if (isOvertaken) overtaken.push(edit.typed);
    else if (isABox(field)) field.checked = edit.typed === "true";
    else field.value = edit.typed;
  }
  keptEdits(form, edits);
  if (isUnsaved) sayThatItIsUnsaved(form, overtaken);
}

/** @param {HTMLFormElement} form */
function keepEditsOf(form) {
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll(FIELDS)]);
  const saved = new Map(fields.map((field) => [field, valueOf(field)]));
  restoreEdits(form, saved);
  form.addEventListener("input", ({ target }) => {
    const field = /** @type {Field} */ (target);
    const value = saved.get(field);
    if (value === undefined) return;
    const kept = keptEdits(form);
    if (valueOf(field) === value) delete kept[keyOf(field)];
    else kept[keyOf(field)] = { saved: value, typed: valueOf(field) };
    keptEdits(form, kept);
  });
  form.addEventListener("reset", () => {
    forgetEdits(form);
    fields[0]?.focus();
  });
}

for (const form of document.forms) {
  if (form.matches(KEPT_FORMS)) keepEditsOf(form);
}
