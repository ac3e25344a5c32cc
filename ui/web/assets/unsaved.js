// Keeps what has been typed into a form and not saved, so that it outlives Back, a reload, and the saving of another form.

import { preference } from "./dom.js";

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

/** @param {HTMLFormElement} form */
function sayThatItIsUnsaved(form) {
  const { unsaved = "", discard = "" } = document.body.dataset;
  const note = document.createElement("p");
  note.className = "unsaved warning";
  note.append(
    `${unsaved} `,
    Object.assign(document.createElement("button"), {
      type: "reset",
      textContent: discard,
    }),
  );
  form.append(note);
  form.closest("details")?.setAttribute("open", "");
}

/** @param {HTMLFormElement} form */
function keepEditsOf(form) {
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll(FIELDS)]);
  const saved = new Map(fields.map((field) => [field, valueOf(field)]));
  const keep = () => {
    /** @type {Edits} */
    const edits = {};
    for (const [field, value] of saved) {
      if (valueOf(field) !== value)
        edits[keyOf(field)] = { saved: value, typed: valueOf(field) };
    }
    keptEdits(form, edits);
  };
  const edits = keptEdits(form);
  // An edit of a value that has changed since would overwrite that unseen.
  const edited = fields.filter(
    (field) => edits[keyOf(field)]?.saved === valueOf(field),
  );
  for (const field of edited) {
    const { typed } = edits[keyOf(field)];
    if (isABox(field)) field.checked = typed === "true";
    else field.value = typed;
  }
  if (edited.length > 0) sayThatItIsUnsaved(form);
  keep();
  form.addEventListener("input", keep);
  form.addEventListener("reset", () => forgetEdits(form));
}

for (const form of document.forms) {
  if (form.matches(KEPT_FORMS)) keepEditsOf(form);
}
