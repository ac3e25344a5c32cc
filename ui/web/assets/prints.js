// What a program printed, and how to play its game again. Only its owner gets these.

import { html } from "./dom.js";
import { PREFIX, SIDES } from "./source.js";
import { brief, say } from "./words.js";

/** @import { Game } from "./api.js" */

/**
 * What each program printed just before its next shot. After its last, that is how it ended.
 * @param {Game} game
 * @param {number} shown how many moves
 */
export function printsAt({ names, moves, teams }, shown) {
  return SIDES.flatMap((side) => {
    const all = teams?.[side].prints ?? [];
    if (all.length === 0) return [];
    const fired = moves
      .slice(0, shown)
      .filter(({ by, shot, wasted }) => by === side && (shot || wasted)).length;
    const now = all.filter(({ shots }) => shots === fired);
    const title = say("page-prints", {
      name: brief(names)[side],
      shots: fired,
    });
    return [
      html("h2", {}, title),
      html(
        "pre",
        { class: "prints", tabindex: 0 },
        now.map(({ text }) => text).join(""),
      ),
    ];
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
  ];
}
