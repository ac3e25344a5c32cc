// Putting the words of the reader's language together.

let words = (preference("language") ?? document.getElementById("report")?.lang ?? navigator.language).startsWith("es") ? SPANISH : ENGLISH;

/**
 * @param {string} template
 * @param {(string | number)[]} values
 */
function say(template, ...values) {
  return template.replace(/\{(\d)\}/g, (_, index) => String(values[Number(index)]));
}

/**
 * @param {string[]} forms the singular and the plural
 * @param {number} count
 */
function counted([one, many], count) {
  return say(count === 1 ? one : many, count);
}

/** @param {Bilingual} text */
function translated({ en, es }) {
  return words === SPANISH ? es : en;
}

/**
 * Two teams of one name are told apart by their sides.
 * @param {BySide<string>} names
 */
function distinct({ first, second }) {
  return first === second ? { first: say(words.sides[0], first), second: say(words.sides[1], second) } : { first, second };
}

/**
 * @param {BySide<string>} names
 * @param {Ending} ending
 */
function result(names, { winner, reason }) {
  const nobody = reason === "forfeit" ? words.bothLose : words.draw;
  return `${winner ? say(words.wins, distinct(names)[winner]) : nobody} (${words.reasons[reason]})`;
}
