// Which game is this tab's, and which others this browser has begun. Each tab has its own, so two people can play in one browser.

import { preference, sleep } from "./dom.js";
import { findGame } from "./play_source.js";

/** @import { Battle } from "./api.js" */
/** @typedef {{secret: string, battle: Battle, isOpenElsewhere: boolean}} OtherGame */

/** An open tab says within this that a game is its own. */
const WAIT_FOR_TABS_MS = 300;
const MOST_REMEMBERED = 10;

/** Empty until this tab asks for a game. */
export let secret = preference("secret", undefined, "sessionStorage") ?? "";

/** @type {Set<string>} */
const openElsewhere = new Set();

/** @type {BroadcastChannel | undefined} */
let tabs;

export function answerOtherTabs() {
  tabs = new BroadcastChannel("games");
  tabs.onmessage = ({ data }) =>
    data === null ? tabs?.postMessage(secret) : openElsewhere.add(data);
  // A page that is kept for Back is not playing.
  addEventListener("pagehide", () => tabs?.close(), { once: true });
  addEventListener(
    "pageshow",
    ({ persisted }) => persisted && location.reload(),
  );
}

/** @param {string} value */
export function keepSecret(value) {
  secret = value;
  preference("secret", value, "sessionStorage");
}

/** These outlive a closed tab and a crash. */
function unfinishedSecrets() {
  return (preference("unfinished") ?? "").split(" ").filter(Boolean);
}

/** @param {string} finished */
export function forget(finished) {
  preference(
    "unfinished",
    unfinishedSecrets()
      .filter((other) => other !== finished)
      .join(" "),
  );
}

/** It is kept before it is sent, so the game can be found even if its reply is lost. Until it is dropped, it stays the same. */
export function secretForANewGame() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  keepSecret(
    secret || bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""),
  );
  forget(secret);
  preference(
    "unfinished",
    [...unfinishedSecrets(), secret].slice(-MOST_REMEMBERED).join(" "),
  );
  return secret;
}

/** @returns {Promise<OtherGame[]>} those that are not over, or whose ending no tab has shown */
export async function otherGames() {
  const others = unfinishedSecrets().filter((other) => other !== secret);
  if (others.length === 0) return [];
  openElsewhere.clear();
  tabs?.postMessage(null);
  await sleep(WAIT_FOR_TABS_MS);
  const games = [];
  for (const other of others) {
    const battle = await findGame(other);
    const hadAnOpponent = Boolean(battle?.names.second);
    if (battle && (battle.phase !== "over" || hadAnOpponent))
      games.push({
        secret: other,
        battle,
        isOpenElsewhere: openElsewhere.has(other),
      });
    else if (!openElsewhere.has(other)) forget(other);
  }
  return games;
}
