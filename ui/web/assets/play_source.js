// A player's requests. A game's secret travels only in their bodies.

import { cellName } from "./board.js";
import { fetchJson, post } from "./source.js";

/** @import { Action, Battle, Chances, MoveRequest, NewGameRequest, PlayChoices, Refused, Ship } from "./api.js" */
/** @typedef {{name: string, bot: string, match: string}} Wishes an empty `bot` asks for whoever gives the same `match` */

const PATIENCE_MS = 15000;

/** The server's own reason for not doing something. */
export class Refusal extends Error {
  /**
   * @param {Refused} answer
   * @param {number} status
   */
  constructor({ refusal }, status) {
    super(refusal.en);
    this.text = refusal;
    this.isGameGone = status === 404;
    this.isAnOutage = status === 503;
  }
}

/**
 * @param {string} path
 * @param {NewGameRequest | MoveRequest} request
 */
async function ask(path, request) {
  const response = await post(path, request, PATIENCE_MS);
  const answer = await response.json();
  if (!response.ok)
    throw answer.refusal
      ? new Refusal(answer, response.status)
      : new Error(response.statusText);
  return answer;
}

/** @returns {Promise<PlayChoices>} */
export function loadPlayChoices() {
  return fetchJson("/api/play");
}

/**
 * @param {string} secret
 * @param {Wishes} wishes
 * @param {Ship[]} fleet
 * @returns {Promise<Battle>}
 */
export function beginGame(secret, { name, bot, match }, fleet) {
  const ships = fleet.map(
    ({ letter, left, top, height }) =>
      `${letter}-${cellName({ column: left, row: top })}-${height > 1 ? "V" : "H"}`,
  );
  return ask("/api/play/begin", {
    secret,
    name,
    bot: bot || null,
    match,
    ships,
  });
}

/**
 * @param {string} secret
 * @param {Action} action
 * @returns {Promise<Battle>}
 */
export function makeMove(secret, action) {
  return ask("/api/play/move", { secret, ...action });
}

/**
 * For a page that is closing, and cannot wait for an answer.
 * @param {string} secret
 */
export function withdrawOnLeaving(secret) {
  post(
    "/api/play/move",
    { secret, action: "withdraw" },
    PATIENCE_MS,
    true,
  ).catch(() => {});
}

/**
 * Null if the server has no such game.
 * @param {string} secret
 */
export function findGame(secret) {
  return makeMove(secret, { action: "look" }).catch((error) => {
    if (error instanceof Refusal && error.isGameGone) return null;
    throw error;
  });
}

/**
 * @param {string} secret
 * @returns {Promise<Chances>}
 */
export function loadHint(secret) {
  return ask("/api/play/move", { secret, action: "hint" });
}
