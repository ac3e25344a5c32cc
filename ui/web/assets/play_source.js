// A player's requests. The secret travels only in their bodies. Each tab has its own, so two people can play in one browser.

import { cellName } from "./board.js";
import { preference } from "./dom.js";
import { fetchJson } from "./source.js";
import { say } from "./words.js";

/** @import { Action, Battle, Chances, MoveRequest, NewGame, NewGameRequest, Offer, Refused, Ship } from "./api.js" */
/** @typedef {{name: string, bot: string, match: string}} Wishes an empty `bot` asks for whoever gives the same `match` */

const PATIENCE_MS = 15000;

export let secret = preference("secret", undefined, "sessionStorage") ?? "";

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
  }
}

/** @param {string} value */
export function keepSecret(value) {
  secret = value;
  preference("secret", value, "sessionStorage");
}

/** The secret of the game that this browser began last, until that game is over. It outlives a closed tab and a crash. */
export function unfinishedSecret() {
  return preference("unfinished") ?? "";
}

/** Other tabs are no longer offered this tab's game. */
export function stopOffering() {
  if (unfinishedSecret() === secret) preference("unfinished", "");
}

export function dropSecret() {
  stopOffering();
  keepSecret("");
}

/**
 * @param {string} path
 * @param {NewGameRequest | MoveRequest} request
 */
async function post(path, request) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    referrerPolicy: "same-origin",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const answer = await response.json();
  if (!response.ok)
    throw answer.refusal
      ? new Refusal(answer, response.status)
      : new Error(response.statusText);
  return answer;
}

/** @returns {Promise<Offer>} */
export function loadOffer() {
  return fetchJson("/api/play");
}

/**
 * @param {Wishes} wishes
 * @param {Ship[]} fleet
 */
export async function beginGame({ name, bot, match }, fleet) {
  const ships = fleet.map(
    ({ letter, left, top, height }) =>
      `${letter}-${cellName({ column: left, row: top })}-${height > 1 ? "V" : "H"}`,
  );
  /** @type {NewGame} */
  const game = await post("/api/play/begin", {
    secret: secret || null,
    name: name.trim() || say("page-player"),
    bot: bot || null,
    match,
    ships,
  });
  keepSecret(game.secret);
  preference("unfinished", secret);
}

/**
 * @param {Action} action
 * @returns {Promise<Battle>}
 */
export function makeMove(action) {
  return post("/api/play/move", { secret, ...action });
}

/** @returns {Promise<Chances>} */
export function loadHint() {
  return post("/api/play/move", { secret, action: "hint" });
}
