// The fleet that is being placed, and the wishes beside it. They outlive a reload, and come back for a rematch.

import { preference } from "./dom.js";

/** @import { PlayChoices, Ship } from "./api.js" */
/** @import { Wishes } from "./play_source.js" */
/** @typedef {{rules: string, ships: Ship[], wishes: Wishes}} Draft */

/**
 * @param {PlayChoices} choices
 * @returns {Draft}
 */
export function loadDraft({ rules, ships, bot }) {
  /** @type {Draft | null} */
  const kept = JSON.parse(
    preference("draft", undefined, "sessionStorage") ?? "null",
  );
  const wishes = { name: preference("name") ?? "", bot: bot ?? "", match: "" };
  const fresh = { rules: JSON.stringify(rules), ships, wishes };
  return keepDraft(kept?.rules === fresh.rules ? kept : fresh);
}

/** @param {Draft} draft */
export function keepDraft(draft) {
  preference("draft", JSON.stringify(draft), "sessionStorage");
  preference("name", draft.wishes.name);
  return draft;
}
