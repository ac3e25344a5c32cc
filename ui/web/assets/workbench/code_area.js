// A text area for code. It is clear, and lies over a copy of its text that has the colours, the numbers and the marked line.

const KEYWORDS =
  "and as async await bool break case catch char class const continue def do double elif else except false False finally fn for foreach " +
  "from function if import in include int is lambda let long namespace new None not null or pass private public raise return static " +
  "struct switch throw true True try using var void while with yield";

/** @param {string} comment what begins one */
const tokens = (comment) =>
  new RegExp(
    `(?<aside>${comment}.*)|(?<text>"(?:\\\\.|[^"\\\\])*"|'(?:\\\\.|[^'\\\\])*')|(?<keyword>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
    "g",
  );
const WITH_HASHES = tokens("#");
const WITH_SLASHES = tokens("//");

/** A longer line is data, and is left plain. */
const LONGEST_COLOURED_LINE = 1000;

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
function coloured(text, pattern) {
  const line = document.createElement("div");
  let end = 0;
  for (const { 0: token, index, groups } of text.length > LONGEST_COLOURED_LINE
    ? []
    : text.matchAll(pattern)) {
    const className = Object.keys(groups ?? {}).find((name) => groups?.[name]);
    line.append(
      text.slice(end, index),
      Object.assign(document.createElement("span"), {
        className,
        textContent: token,
      }),
    );
    end = index + token.length;
  }
  line.append(text.slice(end));
  return line;
}

export class CodeArea {
  element = Object.assign(document.createElement("div"), {
    className: "code-area",
  });
  #input = Object.assign(document.createElement("textarea"), {
    id: "code",
    spellcheck: false,
    autocomplete: "off",
  });
  #copy = Object.assign(document.createElement("div"), {
    className: "copy",
    ariaHidden: "true",
  });
  /** @type {string[]} */
  #lines = [];
  #pattern = WITH_HASHES;
  #oneIndent = "    ";
  /** After Escape, Tab moves on as it does elsewhere. */
  #letsTabLeave = false;

  /** @param {(text: string) => void} onChange */
  constructor(onChange) {
    const layers = document.createElement("div");
    layers.append(this.#copy, this.#input);
    this.element.append(layers);
    this.#input.setAttribute("autocapitalize", "off");
    this.#input.setAttribute("autocorrect", "off");
    this.#input.addEventListener("keydown", (event) => this.#handleKey(event));
    this.#input.addEventListener("beforeinput", (event) =>
      this.#keepTheIndent(event),
    );
    this.#input.addEventListener("input", () => {
      this.#drawChangedLines();
      onChange(this.#input.value);
    });
  }

  /**
   * @param {string} name its file's
   * @param {string} text
   * @param {{label: string, isReadOnly: boolean}} how
   */
  open(name, text, { label, isReadOnly }) {
    Object.assign(this.#input, {
      value: text,
      ariaLabel: label,
      readOnly: isReadOnly,
    });
    this.#pattern = /\.(py|toml|sh|txt)$|Makefile/i.test(name)
      ? WITH_HASHES
      : WITH_SLASHES;
    this.#oneIndent = /^(?:\t| {2,4})(?=[^\s*])/m.exec(text)?.[0] ?? "    ";
    this.#lines = [];
    this.#copy.replaceChildren();
    this.#drawChangedLines();
    this.#input.setSelectionRange(0, 0);
    this.element.scrollTop = 0;
  }

  /**
   * The mark goes once that line is edited.
   * @param {number | null} number from 1
   */
  markLine(number) {
    this.#copy.querySelector(".marked")?.classList.remove("marked");
    if (number) this.#copy.children[number - 1]?.classList.add("marked");
  }

  /**
   * Scrolls it into view, and puts the caret at its end.
   * @param {number} number from 1
   */
  showLine(number, takesTheKeyboard = false) {
    const line = this.#copy.children[number - 1];
    if (!(line instanceof HTMLElement)) return;
    const end = this.#lines.slice(0, number).join("\n").length;
    this.#input.setSelectionRange(end, end);
    if (takesTheKeyboard) this.#input.focus({ preventScroll: true });
    this.element.scrollTop = line.offsetTop - this.element.clientHeight / 3;
  }

  /**
   * Moves the lines that are selected.
   * @param {1 | -1} way
   */
  indent(way) {
    const { value, selectionStart, selectionEnd } = this.#input;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf(
      "\n",
      Math.max(selectionStart, selectionEnd - 1),
    );
    const before = value.slice(start, end);
    const after =
      way > 0
        ? before.replace(/^/gm, this.#oneIndent)
        : before.replace(
            new RegExp(`^(\t| {1,${this.#oneIndent.length}})`, "gm"),
            "",
          );
    this.#input.focus({ preventScroll: true });
    if (after === before) return;
    this.#input.setSelectionRange(start, end);
    this.#type(after);
    const caret = Math.max(
      start,
      selectionStart + after.length - before.length,
    );
    if (selectionStart === selectionEnd)
      this.#input.setSelectionRange(caret, caret);
    else this.#input.setSelectionRange(start, start + after.length);
  }

  /**
   * Any other way to change a text area is left out of its Undo.
   * @param {string} text
   */
  #type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (event.key === "Tab" && !this.#letsTabLeave && !this.#input.readOnly) {
      event.preventDefault();
      this.indent(event.shiftKey ? -1 : 1);
    }
    if (event.key !== "Shift") this.#letsTabLeave = event.key === "Escape";
  }

  /** @param {InputEvent} event */
  #keepTheIndent(event) {
    if (event.inputType !== "insertLineBreak" || !event.cancelable) return;
    const line =
      this.#input.value
        .slice(0, this.#input.selectionStart)
        .split("\n")
        .at(-1) ?? "";
    const indent =
      /^[ \t]*/.exec(line)?.[0] +
      (/[:{]\s*$/.test(line) ? this.#oneIndent : "");
    if (indent === "") return;
    event.preventDefault();
    this.#type(`\n${indent}`);
  }

  #drawChangedLines() {
    const [old, lines] = [this.#lines, this.#input.value.split("\n")];
    const most = Math.min(old.length, lines.length);
    let [atTheStart, atTheEnd] = [0, 0];
    while (atTheStart < most && old[atTheStart] === lines[atTheStart])
      atTheStart++;
    while (
      atTheStart + atTheEnd < most &&
      old.at(-1 - atTheEnd) === lines.at(-1 - atTheEnd)
    )
      atTheEnd++;
    [...this.#copy.children]
      .slice(atTheStart, old.length - atTheEnd)
      .forEach((line) => line.remove());
    const changed = new DocumentFragment();
    lines
      .slice(atTheStart, lines.length - atTheEnd)
      .forEach((line) => changed.append(coloured(line, this.#pattern)));
    this.#copy.insertBefore(changed, this.#copy.children[atTheStart] ?? null);
    this.#lines = lines;
  }
}
