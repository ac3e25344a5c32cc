// A player's requests. The secret travels only in their bodies. Each tab has its own, so two people can play in one browser.

/** @typedef {[letter: string, ship: Ship]} OwnShip */
/** @typedef {{rules: Rules, levels: string[], bot: string | null, ships: OwnShip[]}} Offer */
/** @typedef {{name: string, bot: string, match: string}} Wishes an empty `bot` asks for whoever gives the same `match` */
/**
 * @typedef {object} Battle
 * @property {Rules} rules
 * @property {BySide<string>} names the person is the first
 * @property {string | null} bot
 * @property {"waiting" | "ownTurn" | "othersTurn" | "over"} phase
 * @property {{fate: keyof typeof ENGLISH.fates, reason: Ending["reason"]} | null} verdict
 * @property {number | null} game its number, once it is over
 * @property {Ship[]} fleet
 * @property {Move[]} shots
 * @property {Move[]} incoming
 */

const PLAYERS_PATIENCE_MS = 15000;
let secret = preference("secret", undefined, "sessionStorage") ?? "";

/** The server's own reason for not doing something. */
class Refusal extends Error {
  /**
   * @param {Bilingual} text
   * @param {number} status
   */
  constructor(text, status) {
    super(text.en);
    this.text = text;
    this.isGameGone = status === 404;
  }
}

/** @param {string} value */
function keepSecret(value) {
  secret = value;
  preference("secret", value, "sessionStorage");
}

/** The secret of the game that this browser began last, until that game is over. It outlives a closed tab and a crash. */
function unfinishedSecret() {
  return preference("unfinished") ?? "";
}

/** Other tabs are no longer offered this tab's game. */
function stopOffering() {
  if (unfinishedSecret() === secret) preference("unfinished", "");
}

function dropSecret() {
  stopOffering();
  keepSecret("");
}

/**
 * @param {string} path
 * @param {object} body
 */
async function post(path, body) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...body, secret: secret || undefined }),
    referrerPolicy: "same-origin",
    signal: AbortSignal.timeout(PLAYERS_PATIENCE_MS),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.refusal, response.status);
  return answer;
}

/** @returns {Promise<Offer>} */
function loadOffer() {
  return fetchJson("/api/play");
}

/**
 * @param {Wishes} wishes
 * @param {OwnShip[]} fleet
 */
async function beginGame({ name, bot, match }, fleet) {
  const ships = fleet.map(([letter, [x, y, , height]]) => `${letter}-${cellName(x, y)}-${height > 1 ? "V" : "H"}`);
  keepSecret((await post("/api/play/begin", { name: name.trim() || words.player, bot: bot || null, match, ships })).secret);
  preference("unfinished", secret);
}

/**
 * @param {"look" | "fire" | "surrender"} action
 * @param {string} [cell]
 * @returns {Promise<Battle>}
 */
function makeMove(action, cell) {
  return post("/api/play/move", { action, cell });
}

/** @returns {Promise<Chances>} */
function loadHint() {
  return post("/api/play/move", { action: "hint" });
}
