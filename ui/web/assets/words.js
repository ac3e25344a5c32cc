// The messages of the catalogues in `lang/`, in the reader's language.

import { preference } from "./dom.js";
import { PREFIX, SIDES, outermostPrefix } from "./source.js";

/** @import { BySide, Cause, Ending, Messages, Text } from "./api.js" */
/** @typedef {string | {variable: string} | {by: string, variants: Record<string, Piece[]>}} Piece */

/** @type {Record<string, Record<keyof Messages, Piece[]>>} */
const CATALOGUES = JSON.parse(
  // A class's pages are fetched again and again, and so do not carry them.
  document.getElementById("catalogues")?.textContent ??
    (await (await fetch(`${PREFIX}/assets/words.json`)).text()),
);
const LONGEST_NAME = 20;
const LANGUAGES = Object.keys(CATALOGUES);
/** A report's own language, which is its author's, comes last. */
const wanted = [
  document.querySelector("html:has(body.class)")?.getAttribute("lang"),
  preference("language"),
  navigator.language,
  document.getElementById("report")?.lang,
];

export let language =
  wanted
    .map((tag) => tag?.split("-")[0] ?? "")
    .find((code) => LANGUAGES.includes(code)) ?? "en";

function nextLanguage() {
  return LANGUAGES[(LANGUAGES.indexOf(language) + 1) % LANGUAGES.length];
}

export function nameOfNextLanguage() {
  return fill(CATALOGUES[nextLanguage()]["page-language-name"], {});
}

export function switchLanguage() {
  language = nextLanguage();
  preference("language", language);
  // For the pages that a class's server draws.
  if (location.protocol !== "file:")
    document.cookie = `language=${language}; Path=${outermostPrefix() || "/"}; Max-Age=31536000; SameSite=Lax`;
}

/**
 * @template {keyof Messages} Id
 * @param {Id} id
 * @param {Messages[Id]} variables
 */
export function say(id, ...variables) {
  return fill(CATALOGUES[language][id], variables[0] ?? {});
}

/**
 * @param {Piece[]} pieces
 * @param {Record<string, string | number>} variables
 * @returns {string}
 */
function fill(pieces, variables) {
  const parts = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    if ("variable" in piece) return inFigures(variables[piece.variable]);
    const value = variables[piece.by];
    const plural = new Intl.PluralRules(language).select(Number(value));
    return fill(
      piece.variants[value] ?? piece.variants[plural] ?? piece.variants["*"],
      variables,
    );
  });
  return parts.join("");
}

/**
 * A number gets the language's decimal mark.
 * @param {string | number} value
 */
export function inFigures(value) {
  if (typeof value === "string") return value;
  return value.toLocaleString(language, { useGrouping: false });
}

/** @param {Text} text which the server has worded in every language */
export function translated(text) {
  return text[language] ?? text.en;
}

/**
 * Two teams of one name are told apart by their sides.
 * @param {BySide<string>} names
 * @returns {BySide<string>}
 */
export function distinct({ first, second }) {
  if (first !== second) return { first, second };
  return {
    first: say("page-as-first", { name: first }),
    second: say("page-as-second", { name: second }),
  };
}

/**
 * A player who has their opponent's name must know which of the two they are, while they play and in the replay.
 * @param {BySide<string>} names
 * @param {string | null} side the reader's, if they have played
 * @returns {BySide<string>}
 */
export function withTheReader(names, side) {
  if (names.first !== names.second || (side !== "first" && side !== "second"))
    return names;
  return { ...names, [side]: say("page-as-you", { name: names[side] }) };
}

/**
 * For a line that must have room for what happened. Both ends of a long name stay, as either may tell it from another.
 * @param {string} name
 */
function shortened(name) {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return name;
  return `${letters.slice(0, LONGEST_NAME - 7).join("")}…${letters.slice(-6).join("")}`;
}

/** @param {BySide<string>} names */
export function brief({ first, second }) {
  return distinct({ first: shortened(first), second: shortened(second) });
}

/**
 * @param {BySide<string>} names as they are to be shown
 * @param {Ending} ending
 * @param {BySide<Cause | null>} forfeits
 */
export function describeEnding(names, { winner, reason }, forfeits) {
  const causes = SIDES.flatMap((side) => {
    const cause = forfeits[side];
    return cause ? [`${names[side]} ${say(`cause-${cause}`)}`] : [];
  });
  const why =
    say(`reason-${reason}`) + (causes.length ? `: ${causes.join("; ")}` : "");
  if (winner) return say("ending-win", { winner: names[winner], why });
  return say(reason === "forfeit" ? "ending-both-lose" : "ending-draw", {
    why,
  });
}
