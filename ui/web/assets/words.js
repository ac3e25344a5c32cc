// The messages of the catalogues in `lang/`, in the reader's language.

import { preference } from "./dom.js";

/** @import { BySide, Ending, Messages, Text } from "./api.js" */
/** @typedef {string | {variable: string} | {by: string, variants: Record<string, Piece[]>}} Piece */

/** @type {Record<string, Record<keyof Messages, Piece[]>>} */
const CATALOGUES = JSON.parse(
  document.getElementById("catalogues")?.textContent ?? "{}",
);
const LANGUAGES = Object.keys(CATALOGUES);
const wanted =
  preference("language") ??
  document.getElementById("report")?.lang ??
  navigator.language;

export let language = LANGUAGES.find((code) => wanted.startsWith(code)) ?? "en";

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
    document.cookie = `language=${language}; Path=/; Max-Age=31536000; SameSite=Lax`;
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
    if ("variable" in piece) return variables[piece.variable];
    const value = variables[piece.by];
    const plural = new Intl.PluralRules(language).select(Number(value));
    return fill(
      piece.variants[value] ?? piece.variants[plural] ?? piece.variants["*"],
      variables,
    );
  });
  return parts.join("");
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
 * @param {BySide<string>} names
 * @param {Ending} ending
 */
export function describeEnding(names, { winner, reason }) {
  const why = say(`reason-${reason}`);
  if (winner)
    return say("ending-win", { winner: distinct(names)[winner], why });
  return say(reason === "forfeit" ? "ending-both-lose" : "ending-draw", {
    why,
  });
}
