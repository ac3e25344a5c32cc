// What a program printed, its transcript, and how to play its game again. Only its owner gets these.

import { html } from "./dom.js";
import { PREFIX, SIDES } from "./source.js";
import { brief, say } from "./words.js";

/** @import { Game, TranscriptPart } from "./api.js" */

/**
 * What each program had printed before its next shot, with the older lines paler.
 * @param {Game} game
 * @param {number} shown how many moves
 */
export function printsAt({ names, moves, teams }, shown) {
  return SIDES.flatMap((side) => {
    const all = teams?.[side].prints ?? [];
    if (all.length === 0) return [];
    /** @param {Game["moves"][number]} move */
    const isItsShot = ({ by, shot, wasted }) => by === side && (shot || wasted);
    const fired = moves.slice(0, shown).filter(isItsShot).length;
    /** @param {(shots: number) => boolean} isWanted */
    const printed = (isWanted) =>
      all
        .filter(({ shots }) => isWanted(shots))
        .map(({ text }) => text)
        .join("");
    const title = say(
      moves.slice(shown).some(isItsShot) ? "page-prints-before" : "page-prints",
      { name: brief(names)[side], shot: fired + 1 },
    );
    const lines = html(
      "span",
      {},
      html(
        "span",
        { class: "quiet" },
        printed((shots) => shots < fired),
      ),
      html(
        "span",
        { class: "newest" },
        printed((shots) => shots === fired),
      ),
    );
    return [
      html("h2", {}, title),
      html("pre", { class: "prints", tabindex: 0 }, lines),
    ];
  });
}

/** @param {string | null} meaning of an error that is shown beside it */
export function inPlainWords(meaning) {
  if (meaning === null) return null;
  // What is between backticks is code.
  const parts = say("page-in-plain-words", { meaning })
    .split("`")
    .map((part, place) => (place % 2 ? html("code", {}, part) : part));
  return html("p", { class: "meaning" }, parts);
}

/** @param {TranscriptPart} part */
function inPlainText(part) {
  if (part.kind === "gap") return `\n${say("page-transcript-gap")}\n`;
  /** @param {string} sign */
  const marked = (sign) =>
    `${part.text.trimEnd().replace(/^/gm, `${sign} `)}\n`;
  if (part.kind === "print") return `\n${marked("|")}`;
  return part.kind === "request"
    ? `\nin/${part.name}.in\n${marked(">")}`
    : `out/${part.name}.out\n${marked("<")}`;
}

/** @param {Game} game */
export function transcripts({ names, teams }) {
  return SIDES.map((side) => {
    const parts = teams?.[side].transcript ?? [];
    const title = say("page-transcript", { name: brief(names)[side] });
    return (
      parts.length > 0 &&
      html(
        "details",
        { id: `transcript-${side}` },
        html("summary", {}, title),
        html("pre", { tabindex: 0 }, parts.map(inPlainText).join("").trim()),
      )
    );
  });
}

/**
 * @param {number} id
 * @param {string} path of the game's file
 */
export function howToRepeat(id, path) {
  const file = `game-${id}.json`;
  const commands = [
    `battleship games ${id} --transcript --dir ${file}`,
    `battleship check ${say("page-your-program")} --replay ${id} --from ${file}`,
  ];
  return [
    html(
      "details",
      {},
      html("summary", {}, say("page-on-your-own-computer")),
      html(
        "p",
        {},
        html(
          "a",
          { id: "download", href: PREFIX + path },
          say("page-download-game"),
        ),
        " ",
        say("page-download-means"),
      ),
      html("pre", {}, commands.join("\n")),
    ),
  ];
}
